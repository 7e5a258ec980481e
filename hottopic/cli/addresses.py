"""Telling the user where the servers and the rankings are."""

import sys
from urllib.parse import quote

from hottopic.config.home import find_home
from hottopic.report.folder import DAY_PAGE, Listing, find_folder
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


class LatestRankings:
    """Prints the address of each collection's latest page, once for each page."""

    def __init__(self, site: str, collections: list[str]) -> None:
        self.address = site
        self.folders = {name: find_folder(find_home() / "reports", name) for name in collections}
        self.printed: set[str] = set()

    def print_new(self) -> None:
        for collection, folder in self.folders.items():
            if days := Listing(folder).list_dates(DAY_PAGE):
                page = f"{self.address}{quote(folder.name)}/{DAY_PAGE.format(max(days))}"
                if page not in self.printed:
                    print(f"Latest ranking of {collection}: {page}", flush=True)
                    self.printed.add(page)
