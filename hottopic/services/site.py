"""The reports folder as a web site on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from hottopic.services.service import LOOPBACK, find_free_port

USUAL_PORT = 8700


class ReportHandler(SimpleHTTPRequestHandler):
    def send_head(self) -> Any:
        # Another name here means that a foreign page has pointed its own name at loopback to read ours.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serve_reports(folder: Path, port: int | None) -> Iterator[str]:
    """Yield the site's address. With no port given, it takes the usual one, or any that is free."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    address = LOOPBACK, port or find_free_port(USUAL_PORT)
    with ThreadingHTTPServer(address, partial(ReportHandler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()
