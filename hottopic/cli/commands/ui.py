"""`hottopic ui`"""

import os
import signal
import sys
import webbrowser
from contextlib import suppress
from typing import Annotated

from typer import Option

from hottopic.cli.addresses import print_prefect_address
from hottopic.cli.progress import show_progress
from hottopic.config.home import find_home
from hottopic.errors import HottopicError
from hottopic.services.orchestration import orchestration
from hottopic.services.prefect_server import PrivatePrefect
from hottopic.services.proxies import normalise_proxy_variables
from hottopic.services.run_locks import list_abandoned


def ui(browser: Annotated[bool, Option(help="Open it in the browser.")] = True) -> None:
    """Open the Prefect UI on past runs, until Ctrl-C."""
    server = None if os.environ.get("PREFECT_API_URL") else PrivatePrefect(find_home())
    if server:
        if not find_home().exists():
            raise HottopicError(f"{find_home()} does not exist, so it has no past runs. Check HOTTOPIC_HOME.")
        normalise_proxy_variables()
        with show_progress():
            server.hold()
    if list(list_abandoned()):
        with show_progress(), orchestration("abandoned"):
            from hottopic.flows.abandoned import end_abandoned_runs

            end_abandoned_runs()
    address = print_prefect_address(server)
    if browser and sys.stdout.isatty():
        webbrowser.open(f"{address}/runs")
    if server:
        with suppress(KeyboardInterrupt):
            while True:
                signal.pause()
