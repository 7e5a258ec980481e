"""One `hottopic serve` for each home."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hottopic.errors import HottopicError


@contextmanager
def serve_alone(home: Path) -> Iterator[None]:
    """Refuse a second `serve` on one home, which would compete for the runs of the first."""
    home.mkdir(0o711, parents=True, exist_ok=True)
    with (home / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HottopicError(f"`hottopic serve` is already running for {home}.") from None
        yield
