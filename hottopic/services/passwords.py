"""Generated secrets that are kept in the home, so that saved logins and bookmarks go on working."""

import secrets
from pathlib import Path

from hottopic.output.atomic_files import write_whole


def keep_password(path: Path) -> str:
    """Return the password in the file. The first call generates it, in a file closed to other users."""
    if not path.exists() or not path.read_text().strip():
        path.parent.mkdir(0o711, parents=True, exist_ok=True)
        write_whole(path, secrets.token_hex(16), is_private=True)
    return path.read_text().strip()
