"""Telling the user where the servers are."""

import sys

from hottopic.services.prefect_server import PrivatePrefect


def print_prefect_address(server: PrivatePrefect | None) -> str:
    if server is None:
        from prefect.settings import get_current_settings

        address = str(get_current_settings().ui_url)
        print(f"Prefect UI: {address}", flush=True)
        return address
    # The password is printed only on a terminal, since other output may end in a log.
    login = server.login if sys.stdout.isatty() else f"admin:PASSWORD, from {server.folder / 'password'}"
    print(f"Prefect UI: {server.ui_url} (log in with {login})\nStop with Ctrl-C.", flush=True)
    return server.ui_url
