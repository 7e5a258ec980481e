"""Saving what is drawn from a day's posts for the stories' pages and for search."""

from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, delete

from hottopic.posts import COUNTS, POST_SCHEMA
from hottopic.store.analyses.tables import of_day
from hottopic.store.bulk import copy_in, copy_out
from hottopic.store.collections import Collection
from hottopic.store.publishing.tables import topic_evidence, topic_post_words

_POST_COLUMNS = (
    *("id", "platform", "created_at", "is_date_only", "text", "author", "handle"),
    *("repost_of", "quote_of", "original_author", "restriction", *COUNTS),
)
MEMBER_SCHEMA = pa.schema(
    [("topic_id", pa.int64()), ("post_key", pa.int64()), *map(POST_SCHEMA.field, _POST_COLUMNS)]
)


def load_members(connection: Connection, collection: Collection, day: date, analysis_id: int) -> pa.Table:
    """Return the day's posts that are in a topic, and its other restricted ones with a null `topic_id`."""
    # Joined here, since without statistics on a new day PostgreSQL can choose a join that takes minutes.
    source = "stored_posts where collection_id = %(collection_id)s and day = %(day)s"
    posts = copy_out(
        connection, MEMBER_SCHEMA.remove(0), source, collection_id=collection.collection_id, day=day
    )
    source = """assignments where is_primary
                and topic_id = any(array(select topic_id from topics where analysis_id = %(analysis_id)s))"""
    members = copy_out(connection, pa.schema(list(MEMBER_SCHEMA)[:2]), source, analysis_id=analysis_id)
    topic_ids = members["topic_id"].take(pc.index_in(posts["post_key"], members["post_key"]))
    return posts.add_column(0, "topic_id", topic_ids).filter(
        pc.field("topic_id").is_valid() | pc.field("restriction").is_valid()
    )


def drop_evidence(connection: Connection, collection: Collection, day: date) -> None:
    """Remove all that was drawn from the day's posts. It is drawn again when the day's page is written."""
    for table in (topic_evidence, topic_post_words):
        connection.execute(delete(table).where(of_day(table, collection, day)))


def save_evidence(
    connection: Connection, collection: Collection, day: date, evidence: pa.Table, words: pa.Table
) -> None:
    for table, rows in ((topic_evidence, evidence), (topic_post_words, words)):
        rows = rows.append_column("day", pa.repeat(day, len(rows)))
        owner = pa.repeat(pa.scalar(collection.collection_id, pa.int32()), len(rows))
        copy_in(connection, table.name, rows.append_column("collection_id", owner))
