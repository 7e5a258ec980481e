"""Which settings files outside the home the user has made or approved.

A hottopic.toml in the current folder may have come with a download or a clone. Unapproved, it can say how
to rank posts, but it cannot redirect the database, send anything away or load a model.
"""

import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hottopic.config.home import find_home, make_home
from hottopic.config.model_names import NO_MODEL
from hottopic.fingerprint import fingerprint
from hottopic.output.atomic_files import write_whole

RECORD = "approved-settings.json"
ANY_CONTENT = "any"
SOURCES_WITH_A_DEFAULT_TOKEN = ("x", "weibo")


def list_privileges(written: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Yield what a valid settings file asks that needs approval: words for the user, and the exact values."""
    if written.get("database_url"):
        yield "choose the database (database_url)", written["database_url"]
    for name, table in written.get("collections", {}).items():
        if table.get("notify"):
            yield f"send the digests of {name!r} away (notify)", table["notify"]
        if (model := table.get("embeddings", NO_MODEL)).lower() != NO_MODEL:
            yield f"download or load the model {model!r} for {name!r} (embeddings)", model
        if table.get("headlines"):
            yield f"send posts of {name!r} to a language model (headlines)", table["headlines"]
        for source in table.get("sources", []):
            token = source.get("token_env") or source.get("token_block")
            is_redirected = (
                str(source.get("type")).lower() in SOURCES_WITH_A_DEFAULT_TOKEN and "url" in source
            )
            if token or is_redirected:
                values = [source.get(key) for key in ("type", "url", "token_env", "token_block")]
                yield f"send a token to the {source.get('type')!r} source of {name!r}", values


def approve(path: Path, written: dict[str, Any] | None = None) -> None:
    """Approve what the file asks now or, without `written`, whatever the user will write in it."""
    record = _read_record() | {
        str(path): ANY_CONTENT if written is None else _fingerprint_privileges(written)
    }
    write_whole(make_home() / RECORD, json.dumps(record, indent=1), is_private=True)


def is_approved(path: Path, written: dict[str, Any]) -> bool:
    approved = _read_record().get(str(path))
    if approved == ANY_CONTENT:
        # In a shared folder, somebody else can put another file at the same path.
        status = path.stat()
        return status.st_uid == os.geteuid() and not status.st_mode & stat.S_IWOTH
    return approved == _fingerprint_privileges(written)


def _fingerprint_privileges(written: dict[str, Any]) -> str:
    """Edits that ask for no other privilege, and reach no other collection, keep their approval."""
    return fingerprint(list(list_privileges(written)), sorted(written.get("collections", {})))


def _read_record() -> dict[str, str]:
    path = find_home() / RECORD
    return json.loads(path.read_text("utf-8")) if path.exists() else {}
