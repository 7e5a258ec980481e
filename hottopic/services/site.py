"""The reports folder as a web site on loopback, open only to those who have its address.

Every user of the machine can reach loopback, so the address begins with a secret key. A cookie would not do:
browsers send a host's cookies to all of its ports, and so to other users' servers.
"""

import os
import secrets
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from hottopic.services.service import LOOPBACK, find_free_port

USUAL_PORT = 8700
ERROR_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>hottopic: {heading}</title>
<body style="max-width: 40rem; margin: 3rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif">
<h1>{heading}</h1>
<p>{advice}</p>
"""


class ReportHandler(SimpleHTTPRequestHandler):
    timeout = 30  # seconds; an idle connection would otherwise hold its thread for good

    def __init__(self, *arguments: Any, key: str, directory: str) -> None:
        self.key = key
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> Any:
        # Any other host name means DNS rebinding: a foreign page has pointed its own name at loopback.
        is_local = self.headers.get("Host", "").partition(":")[0] in (LOOPBACK, "localhost")
        offered = urlsplit(self.path).path.removeprefix("/").partition("/")[0]
        if not is_local or not secrets.compare_digest(offered.encode(), self.key.encode()):
            return self.send_error(HTTPStatus.FORBIDDEN)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Say what to do. Only a request that had the key is shown a link, since that holds the key."""
        if code == HTTPStatus.NOT_FOUND and (Path(self.directory) / "index.html").exists():
            heading = "There is no such page"
            advice = "Its day may not be ranked yet, or its story was merged or hidden. "
            advice += f'<a href="/{self.key}/">See the reports</a>.'
        elif code == HTTPStatus.NOT_FOUND:
            heading = "There is no report yet"
            advice = "The first comes when a day has been ranked. "
            advice += "Reload in a minute, or run <code>hottopic status</code>."
        else:
            heading = "This address does not work"
            advice = "Use the one that <code>hottopic serve</code> printed."
        self.error_message_format = ERROR_PAGE.format(heading=heading, advice=advice).replace("%", "%%")
        super().send_error(code)

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.removeprefix(f"/{self.key}"))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "private, no-cache")
        self.send_header("Referrer-Policy", "no-referrer")  # or a link in a post would give the key away
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serve_reports(folder: Path, key: str, port: int | None) -> Iterator[str]:
    """Serve the folder, and yield the site's address.

    Parameters
    ----------
    folder : the reports folder. It is made if need be.
    key : the secret that every address must begin with.
    port : by default the usual one, or any that is free.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    address = LOOPBACK, port or find_free_port(USUAL_PORT)
    with ThreadingHTTPServer(address, partial(ReportHandler, key=key, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/{key}/"
        finally:
            server.shutdown()


def spell_for_output(address: str) -> str:
    """Return the site's address for standard output: with the word KEY for its key, if that is a shared log.

    A log file is closed to other users instead, if we may change its mode. The system's journal is a socket.
    """
    try:
        mode = os.fstat(output := sys.stdout.fileno()).st_mode
        if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
            os.fchmod(output, stat.S_IMODE(mode) & stat.S_IRWXU)
        if not stat.S_ISSOCK(mode):
            return address
    except OSError:
        pass
    return urljoin(address, "/KEY/")
