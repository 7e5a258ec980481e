"""Moving a collection to another time zone."""

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.posts import assign_days
from hottopic.store.analyses.days import list_days, note_change
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection, lock_posts, set_timezone
from hottopic.store.database import query
from hottopic.store.posts.saving import STORED_SCHEMA, overwrite_posts

TIMES_SCHEMA = pa.schema([STORED_SCHEMA.field(name) for name in ("post_key", "created_at", "is_date_only")])


def change_timezone(connection: Connection, collection: Collection, timezone: str) -> Collection:
    """Put each post on its day in the new zone. The days that change are then stale."""
    collection = set_timezone(connection, lock_posts(connection, collection), timezone)
    for state in list_days(connection, collection):
        posts = copy_out(
            connection,
            TIMES_SCHEMA,
            "stored_posts where collection_id = %(collection_id)s and day = %(day)s",
            collection_id=collection.collection_id,
            day=state.day,
        )
        moved = posts.append_column("day", assign_days(posts, timezone)).filter(pc.field("day") != state.day)
        left = pa.chunked_array([pa.repeat(state.day, len(moved))])
        note_change(connection, collection, left, added_each=-1, in_posts=True)
        note_change(connection, collection, moved["day"], added_each=1, in_posts=True)
        overwrite_posts(connection, moved.select(["post_key", "day"]))
    query(
        connection,
        "update analyses set published_at = null where collection_id = :collection_id",
        collection_id=collection.collection_id,
    )
    return collection
