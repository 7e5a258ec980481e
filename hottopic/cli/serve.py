"""`hottopic serve` and `hottopic ui`"""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hottopic.cli import flags

if TYPE_CHECKING:
    from hottopic.services.prefect_server import PrivatePrefect


def serve(
    collection: flags.OneOrAllCollections = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, metavar="N", help="Of the report site.  [default: 8700 if free]")
    ] = None,
) -> None:
    """Keep the reports coming: run the database, Prefect, the schedules and the report site."""
    from hottopic.services.orchestration import orchestration
    from hottopic.services.service import end_own_children, serve_alone
    from hottopic.services.site import serve_reports
    from hottopic.settings import Choices, find_home, load_settings
    from hottopic.store.collections import list_collections, open_collection
    from hottopic.store.database import open_cursor, transaction

    with transaction() as connection:
        known = {*load_settings().collections, *(each.name for each in list_collections(connection))}
        names = [collection] if collection else sorted(known) or ["default"]
        collections = [open_collection(connection, name, Choices()) for name in names]
        database = open_cursor(connection).connection.info
        database_address = f"{database.host}:{database.port} (log in with: hottopic db url)"
    with (
        suppress(KeyboardInterrupt),
        serve_alone(find_home()),
        serve_reports(find_home() / "reports", port) as site,
        orchestration("schedules", is_quiet=False) as server,
    ):
        from hottopic.flows.schedules import serve_schedules

        print(f"Reports:    {site}\nPostgreSQL: {database_address}")
        print_prefect_address(server)
        try:
            serve_schedules(collections)
        finally:
            end_own_children()


def ui(browser: Annotated[bool, Option(help="Open it in the browser.")] = True) -> None:
    """Open the Prefect UI on past runs, until Ctrl-C."""
    import signal
    import webbrowser

    from hottopic.cli.progress import show_progress
    from hottopic.services.prefect_server import PrivatePrefect
    from hottopic.settings import find_home

    server = None if os.environ.get("PREFECT_API_URL") else PrivatePrefect(find_home())
    if server:
        with show_progress():
            server.hold()
    address = print_prefect_address(server)
    if browser and sys.stdout.isatty():
        webbrowser.open(f"{address}/runs")
    if server:
        with suppress(KeyboardInterrupt):
            while True:
                signal.pause()


def print_prefect_address(server: "PrivatePrefect | None") -> str:
    if server is None:
        from prefect.settings import get_current_settings

        address = str(get_current_settings().ui_url)
        print(f"Prefect UI: {address}", flush=True)
        return address
    # Output that is not a terminal may be a log.
    login = server.login if sys.stdout.isatty() else f"admin:PASSWORD, from {server.folder / 'password'}"
    print(f"Prefect UI: {server.ui_url} (log in with {login})\nStop with Ctrl-C.", flush=True)
    return server.ui_url
