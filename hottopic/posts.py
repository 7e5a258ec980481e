"""Posts as Arrow columns: the one shape that files and sources produce and every stage reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TIME = pa.timestamp("us", tz="UTC")
COUNTS = ("reposts", "replies", "likes")
IDENTITY = ["namespace", "id"]
# No restricted post is ever quoted. An adult one also joins no topic, unless the settings let it.
ADULT, UNQUOTABLE = "adult", "unquotable"

POST_SCHEMA = pa.schema(
    [
        ("namespace", pa.string()),  # within which `id` is unique
        ("id", pa.string()),
        ("platform", pa.string()),  # x, weibo, bluesky, mastodon; null if not known
        ("created_at", TIME),
        ("is_date_only", pa.bool_()),  # then `created_at` is that date at 00:00 UTC
        ("text", pa.string()),
        ("author", pa.string()),
        ("url", pa.string()),
        ("lang", pa.string()),
        ("repost_of", pa.string()),  # the original's id, or "@handle" from a leading "RT @handle"
        ("quote_of", pa.string()),  # the id of the post that this one quotes
        ("original_author", pa.string()),  # of the post that this one reposts or quotes
        ("handle", pa.string()),  # the name to show, where `author` is an opaque id
        ("restriction", pa.string()),  # ADULT, UNQUOTABLE or null
        *((count, pa.int64()) for count in COUNTS),  # null is not known, which is not zero
        ("seen_at", TIME),  # when this text and these counts were seen
    ]
)
SKIPPED_SCHEMA = pa.schema([("line", pa.int64()), ("reason", pa.string()), ("content", pa.string())])
DELETED_SCHEMA = pa.schema([POST_SCHEMA.field(name) for name in IDENTITY])


@dataclass(frozen=True)
class Batch:
    """What one read of a file or a source gave: posts, bad rows, and announced deletions."""

    posts: pa.Table = field(default_factory=POST_SCHEMA.empty_table)
    skipped: pa.Table = field(default_factory=SKIPPED_SCHEMA.empty_table)
    deleted: pa.Table = field(default_factory=DELETED_SCHEMA.empty_table)


def drop_duplicates(posts: pa.Table) -> pa.Table:
    """Keep one row per post, in order of first appearance, with the values that were seen last.

    Of copies seen at the same moment the higher counts win, and a null never hides a known value.
    """
    if pc.count_distinct(posts["id"]).as_py() == len(posts):
        return posts
    values = [name for name in posts.column_names if name not in IDENTITY]
    latest_first = [(name, "descending") for name in ("seen_at", *reversed(COUNTS), "text")]
    merged = (
        posts.append_column("row", pa.array(np.arange(len(posts))))
        .sort_by(latest_first)
        .group_by(IDENTITY, use_threads=False)
        .aggregate([("row", "min"), *((name, "first") for name in values)])
        .rename_columns({f"{name}_first": name for name in values})
    )
    return merged.sort_by("row_min").select(posts.column_names)


def assign_days(posts: pa.Table, timezone: str) -> pa.ChunkedArray:
    """Return each post's calendar day in the zone. A post with only a date stays on that date."""
    local = pc.local_timestamp(posts["created_at"].cast(pa.timestamp("us", tz=timezone)))
    return pc.if_else(posts["is_date_only"], posts["created_at"].cast(pa.date32()), local.cast(pa.date32()))


def sort_posts(posts: pa.Table) -> pa.Table:
    """Put posts in the order that the stages expect, so that the order of arrival changes nothing."""
    return posts.sort_by([(name, "ascending") for name in ("created_at", "text", "author", *IDENTITY)])


def split_days(posts: pa.Table, timezone: str) -> Iterator[tuple[date, pa.Table]]:
    """Yield each day's posts, sorted, the earliest day first."""
    days = assign_days(posts, timezone)
    order = pc.sort_indices(days)
    start = 0
    for entry in pc.value_counts(days.take(order)).to_pylist():
        yield entry["values"], sort_posts(posts.take(order.slice(start, entry["counts"])))
        start += entry["counts"]
