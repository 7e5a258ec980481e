"""Where the next crawl resumes. A position is JSON that only its source understands."""

from typing import Any

from sqlalchemy import Connection, Text, any_, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from hottopic.store.collections import Collection
from hottopic.store.crawls.progress import forget_other_crawls as forget_other_crawls
from hottopic.store.crawls.tables import cursors


def load_positions(connection: Connection, collection: Collection, scopes: list[str]) -> dict[str, Any]:
    """Return the saved positions, by scope. A scope that has none is left out."""
    saved = select(cursors.c.scope, cursors.c.position).where(
        cursors.c.collection_id == collection.collection_id,
        cursors.c.scope == any_(literal(scopes, ARRAY(Text))),
    )
    return {row.scope: row.position for row in connection.execute(saved)}


def save_position(connection: Connection, collection: Collection, scope: str, position: object) -> None:
    added = insert(cursors).values(collection_id=collection.collection_id, scope=scope, position=position)
    connection.execute(
        added.on_conflict_do_update(cursors.primary_key, set_={"position": added.excluded.position})
    )
