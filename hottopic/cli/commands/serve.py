"""`hottopic serve`"""

from contextlib import suppress
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.addresses import print_prefect_address
from hottopic.config.choices import Choices
from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.connecting import connect
from hottopic.pipeline.collections import open_collection
from hottopic.services.orchestration import orchestration
from hottopic.services.passwords import keep_password
from hottopic.services.serving import end_own_children, serve_alone
from hottopic.services.site import serve_reports
from hottopic.store.collections import list_collections
from hottopic.store.database import open_cursor, transaction


def serve(
    collection: flags.OneOrAllCollections = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, metavar="N", help="Of the report site.  [default: 8700 if free]")
    ] = None,
) -> None:
    """Keep the reports coming: run the database, Prefect, the schedules and the report site."""
    connect(may_create=True)
    with transaction() as connection:
        known = {*load_settings().collections, *(each.name for each in list_collections(connection))}
        database = open_cursor(connection).connection.info
        database_address = f"{database.host}:{database.port} (log in with: hottopic db url)"
    names = [collection] if collection else sorted(known) or ["default"]
    collections = [open_collection(name, Choices()) for name in names]
    with (
        suppress(KeyboardInterrupt),
        serve_alone(find_home()),
        serve_reports(find_home() / "reports", keep_password(find_home() / "reports-key"), port) as site,
        orchestration("schedules", is_quiet=False) as server,
    ):
        # Prefect reads its settings when it is imported, so this must follow `orchestration`.
        from hottopic.flows.schedules import serve_schedules

        print(f"Reports:    {site}\nPostgreSQL: {database_address}")
        print_prefect_address(server)
        try:
            serve_schedules(collections)
        finally:
            end_own_children()
