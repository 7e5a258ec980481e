"""`hottopic serve`"""

import signal
from contextlib import suppress
from datetime import datetime
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.addresses import LatestRankings, print_prefect_address
from hottopic.cli.terminal import printable
from hottopic.config.choices import Choices
from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.pipeline.collections import open_collection
from hottopic.services.orchestration import orchestration
from hottopic.services.passwords import keep_password
from hottopic.services.serving import serve_alone
from hottopic.services.site import serve_reports, spell_for_output
from hottopic.store.collections import list_collections
from hottopic.store.database import open_cursor, transaction


def serve(
    collection: flags.OneOrAllCollections = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, metavar="N", help="Of the report site.  [default: 8700 if free]")
    ] = None,
    jobs: Annotated[int, Option(min=1, metavar="N", help="How many collections are worked on at once.")] = 3,
) -> None:
    """Keep the reports coming: run the database, Prefect, the schedules and the report site."""
    # Being stopped is no failure, for systemd. SIGINT is set too, as a background job ignores it.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    connect(may_create=True)
    with transaction() as connection:
        known = {*load_settings().collections, *(each.name for each in list_collections(connection))}
        database = open_cursor(connection).connection.info
        database_address = f"{database.host}:{database.port} (log in with: hottopic db url)"
    names = sorted(known) or ["default"]
    if collection and collection not in [*names, "default"]:
        raise HottopicError(f"There is no collection {collection!r}. Choose from: {', '.join(names)}.")
    names = [collection] if collection else names
    collections = [open_collection(name, Choices()) for name in names]
    with (
        suppress(KeyboardInterrupt),
        serve_alone(find_home()),
        serve_reports(find_home() / "reports", keep_password(find_home() / "reports-key"), port) as site,
        orchestration("serving") as server,
    ):
        # Prefect reads its settings when it is imported, so this must follow `orchestration`.
        from hottopic.flows.serving import serve_schedules

        address = spell_for_output(site)
        latest = LatestRankings(address, names)

        def tell(line: str) -> None:
            print(printable(f"{datetime.now():%Y-%m-%d %H:%M:%S} {line}"), flush=True)
            latest.print_new()

        print(f"Reports:    {address}\nPostgreSQL: {database_address}")
        latest.print_new()
        print_prefect_address(server)
        serve_schedules(collections, jobs, tell)
