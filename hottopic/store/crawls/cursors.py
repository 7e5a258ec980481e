"""Where the next crawl resumes. A position is JSON that only its source understands."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.crawls.tables import cursors
from hottopic.store.posts.tables import stored_posts


def load_positions(connection: Connection, collection: Collection, scopes: list[str]) -> dict[str, Any]:
    """Return the saved positions, by scope. A scope that has none is left out."""
    saved = select(cursors.c.scope, cursors.c.position).where(
        cursors.c.collection_id == collection.collection_id, is_among(cursors.c.scope, scopes)
    )
    return {row.scope: row.position for row in connection.execute(saved)}


def save_position(connection: Connection, collection: Collection, scope: str, position: object) -> None:
    added = insert(cursors).values(collection_id=collection.collection_id, scope=scope, position=position)
    connection.execute(
        added.on_conflict_do_update(cursors.primary_key, set_={"position": added.excluded.position})
    )


def find_newest_post(
    connection: Connection, collection: Collection, platform: str, not_after: datetime
) -> datetime | None:
    """Return when the platform's newest stored post was written, for a cursor that cannot be trusted."""
    return connection.scalar(
        select(func.max(stored_posts.c.created_at)).where(
            stored_posts.c.collection_id == collection.collection_id,
            stored_posts.c.platform == platform,
            stored_posts.c.created_at <= not_after,
        )
    )
