"""The process of `hottopic serve`: one for each home, and nothing left running when it ends."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from hottopic.errors import HottopicError

GRACE_SECONDS = 5


@contextmanager
def serve_alone(home: Path) -> Iterator[None]:
    """Refuse a second `serve` on one home, which would replace the schedules of the first."""
    home.mkdir(0o711, parents=True, exist_ok=True)
    with (home / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HottopicError(f"`hottopic serve` is already running for {home}.") from None
        yield


def end_own_children() -> None:
    """End the processes that this one started, except the shared servers, which have their own sessions."""
    children = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, ProcessLookupError):
            if os.getsid(child.pid) == os.getsid(0):
                child.terminate()
                children.append(child)
    _, survivors = psutil.wait_procs(children, GRACE_SECONDS)
    for survivor in survivors:
        with suppress(psutil.Error):
            survivor.kill()
    psutil.wait_procs(survivors, GRACE_SECONDS)
