"""Temporary folders for inputs that must be unpacked or spooled. They hold posts, so none may be left."""

import fcntl
import os
import shutil
import tempfile
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

SCRATCH_PREFIX = "hottopic-input-"
LOCK = "lock"


class Scratch(ExitStack):
    """A temporary folder that is made when first needed, and removed at the exit.

    A process that is killed cannot remove its folder, so the next one that needs a folder does.
    """

    def make_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._root))

    @cached_property
    def _root(self) -> Path:
        _remove_abandoned()
        root = Path(self.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX)))
        # It gets its name only once it is locked, or another process could take the folder for abandoned.
        unnamed = root / f"new-{LOCK}"
        fcntl.flock(self.enter_context(unnamed.open("w")), fcntl.LOCK_EX)
        unnamed.rename(root / LOCK)
        return root


def _remove_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError):  # it is in use, or is just being made or removed
            if folder.lstat().st_uid == os.geteuid():
                with (folder / LOCK).open("r+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder)
