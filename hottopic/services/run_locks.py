"""Which flow runs this home has begun and not finished, and whether their processes still live.

Each such run has a file, on which its processes hold a shared lock. The system releases a lock even after
a kill, so a file that is not locked belongs to a run that will never report its end.
"""

import fcntl
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from hottopic.config.home import find_home, make_home

FOLDER = "running"


class RunLock:
    def __init__(self, run_id: UUID) -> None:
        self.path = make_home() / FOLDER / str(run_id)
        self.path.parent.mkdir(0o700, exist_ok=True)
        # Locked under another name first, so that nobody finds the new file unlocked.
        draft = self.path if self.path.exists() else self.path.with_suffix(".new")
        self.file = draft.open("a")
        fcntl.flock(self.file, fcntl.LOCK_SH)
        if draft != self.path:
            draft.rename(self.path)

    def finish(self) -> None:
        self.path.unlink(missing_ok=True)
        self.file.close()

    def abandon(self) -> None:
        self.file.close()


def list_abandoned() -> Iterator[Path]:
    """Yield the files that no process holds. Each is named by the id of its run."""
    for path in (find_home() / FOLDER).glob("*"):
        with suppress(BlockingIOError, FileNotFoundError), path.open() as file:
            if not path.suffix:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                yield path
