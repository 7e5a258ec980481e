"""Writing a file atomically: a reader, a crash or a full disk sees the old content or all of the new."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

DRAFTS = ".*.draft"  # the pattern of the temporary files, which only a killed process leaves behind
STANDARD_OUTPUTS = (1, 2)


def write_whole(path: Path, content: str | bytes, is_private: bool = False) -> None:
    """Replace the file's content, as `open_whole` does. Text is written as UTF-8."""
    with open_whole(path, is_private) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def open_whole(path: Path, is_private: bool = False) -> Iterator[BinaryIO]:
    """Yield a temporary file that takes the place of `path` when the block ends without an error.

    Parameters
    ----------
    path : the file to write. A symbolic link is followed and stays a link. A pipe, a device or
        /dev/stdout cannot be replaced, so it is written directly.
    is_private : let only the owner read the file. Otherwise an existing file keeps its permissions.
    """
    if is_stream(path):
        # Opening /dev/stdout again would empty the file that the shell has redirected it to.
        descriptor = _find_standard_output(path)
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
            yield stream
        return

    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if is_private else 0o666)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # the user knows no draft
    try:
        with os.fdopen(descriptor, "wb") as file:
            if target.exists() and not is_private:
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(descriptor)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Whether the path is something other than a file to replace, such as a pipe or /dev/stdout."""
    try:
        return not stat.S_ISREG(path.stat().st_mode) or _find_standard_output(path) is not None
    except FileNotFoundError:
        return False


def _find_standard_output(path: Path) -> int | None:
    for descriptor in STANDARD_OUTPUTS:
        with suppress(OSError):  # it may be closed
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None
