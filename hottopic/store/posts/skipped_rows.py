"""The bad rows of imported files. They are kept as written, so they too can hold what is to be forgotten."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, delete, exists, select, update

from hottopic.importing.limits import MAX_SKIPPED_CHARACTERS
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.bans import Bans, load_bans
from hottopic.store.posts.imports import select_earlier_contents
from hottopic.store.posts.tables import import_skips, imports

QUOTED_CELL = re.compile(r"""['"].*['"]""", re.DOTALL)
JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
# A bad row cannot be parsed, so a name or an id may be any cell, any run of such characters, or any word.
PIECES = [
    re.compile(each) for each in (r'[^,;|\t"\n]+', r'[^"\t]+', r"[\w.@:/-]+", r"did:\w+:[\w.-]+", r"\w+")
]


def save_skips(connection: Connection, collection: Collection, import_id: int, skipped: pa.Table) -> None:
    if not len(skipped):
        return
    if bans := load_bans(connection, collection):
        rows = skipped.to_pylist()
        for row in rows:
            if _may_hold(row["content"], bans):
                row |= _blank(row["reason"])
        skipped = pa.Table.from_pylist(rows, skipped.schema)
    copy_in(connection, "import_skips", skipped, import_id=import_id)


def drop_skips(connection: Connection, import_id: int) -> None:
    connection.execute(delete(import_skips).filter_by(import_id=import_id))


def drop_repeated_skips(connection: Connection, import_id: int) -> None:
    """A file that was rewritten may have the same bad rows as before. Keep those of this import."""
    latest, namesakes = import_skips.alias(), select_earlier_contents(import_id)
    is_repeated = exists().where(
        latest.c.import_id == import_id,
        latest.c.line == import_skips.c.line,
        latest.c.content.is_not_distinct_from(import_skips.c.content),
    )
    connection.execute(delete(import_skips).where(import_skips.c.import_id.in_(namesakes), is_repeated))


def blank_skips(connection: Connection, collection: Collection, bans: Bans) -> list[str]:
    """Blank the bad rows that may hold something banned. Returns the contents of those that certainly did."""
    rows = connection.execute(
        select(import_skips)
        .join(imports, imports.c.import_id == import_skips.c.import_id)
        .where(imports.c.collection_id == collection.collection_id, import_skips.c.content.is_not(None))
    )
    suspects = [row for row in rows if _may_hold(row.content, bans)]
    for row in suspects:
        same = update(import_skips).filter_by(import_id=row.import_id, line=row.line, content=row.content)
        connection.execute(same.values(_blank(row.reason)))
    return [row.content for row in suspects if holds_banned(row.content, bans)]


def _blank(reason: str) -> dict[str, str | None]:
    return {"content": None, "reason": QUOTED_CELL.sub("(forgotten)", reason)}


def _may_hold(content: str, bans: Bans) -> bool:
    """A long row is kept only in part, and its author may have stood in the rest."""
    return len(content) >= MAX_SKIPPED_CHARACTERS or holds_banned(content, bans)


def holds_banned(content: str, bans: Bans) -> bool:
    return bool(np.any(bans.find_among(list(set(_list_pieces(content))))))


def _list_pieces(content: str) -> Iterator[str]:
    unescaped = JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), content).replace("\\/", "/")
    content = unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins emoji's halves
    for pattern in PIECES:
        yield from (piece.strip(" .:") for piece in pattern.findall(content))
