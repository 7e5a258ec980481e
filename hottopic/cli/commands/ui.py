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
from hottopic.config.settings import find_home
from hottopic.services.prefect_server import PrivatePrefect


def ui(browser: Annotated[bool, Option(help="Open it in the browser.")] = True) -> None:
    """Open the Prefect UI on past runs, until Ctrl-C."""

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
