"""Moving a collection to another time zone."""

import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.store.analyses.days import list_days
from hottopic.store.collections import Collection, lock_posts, update_collection
from hottopic.store.posts.changes import note_change
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.loading import load_day
from hottopic.store.posts.per_post_rows import drop_features
from hottopic.store.posts.placement import Placement
from hottopic.store.posts.revising import overwrite_posts
from hottopic.store.publishing.staleness import mark_pages_stale


def change_timezone(connection: Connection, collection: Collection, timezone: str) -> Collection:
    """Put each post on its day in the new zone. The days that change must then be analysed again."""
    collection = update_collection(connection, lock_posts(connection, collection), timezone=timezone)
    placement = Placement(connection, collection)
    for day in [state.day for state in list_days(connection, collection)]:
        posts = load_day(connection, collection, day, ["post_key", "day", "created_at", "is_date_only"])
        new_days = placement.place(posts)
        has_moved = pc.not_equal(new_days, posts["day"]).fill_null(False)
        posts, new_days = posts.filter(has_moved), new_days.filter(has_moved)
        note_change(connection, collection, posts["day"], added_each=-1, in_posts=True)
        note_change(connection, collection, new_days, added_each=1, in_posts=True)
        drop_features(connection, collection, day, posts["post_key"].to_pylist())
        overwrite_posts(connection, posts.select(["post_key"]).append_column("day", new_days))
    drop_empty_days(connection, collection)
    mark_pages_stale(connection, collection)
    return collection
