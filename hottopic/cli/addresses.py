"""Telling the user where the servers and the rankings are."""

import sys
from urllib.parse import quote

from hottopic.config.home import find_home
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
        from hottopic.report.site import Site  # `ui` would wait for its imports in vain

        self.address, self.sites = site, [Site(find_home() / "reports", name) for name in collections]
        self.printed: set[str] = set()

    def print_new(self) -> None:
        for site in self.sites:
            if days := site.list_days():
                page = f"{self.address}{quote(site.folder.name)}/{max(days)}.html"
                if page not in self.printed:
                    print(f"Latest ranking of {site.collection}: {page}", flush=True)
                    self.printed.add(page)
