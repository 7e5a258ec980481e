"""Reading the posts of chosen topics, from which their evidence and their searchable words are drawn."""

from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection, LargeBinary, func, literal, select

from hottopic.store.analyses.tables import assignments
from hottopic.store.bulk import copy_out, spell_array
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import fetch_bulky, forbid_scans
from hottopic.store.posts.loading import recall_posts, select_fields

POSTS_AT_ONCE = 50_000  # which bounds the memory, and keeps hash tables of words in the processor's cache
RESTRICTION_COLUMNS = ("day", "id", "text", "repost_of", "quote_of", "restriction")


class MemberLoader:
    """Loads topics' posts from the day that this process still has in memory, or else from the database.

    Threads can share one, each with a connection of its own.
    """

    def __init__(self, connection: Connection, collection: Collection, days: Iterable[date]) -> None:
        # Only the day that was analysed last can be in memory, and that is nearly always the latest.
        self.recalled = recall_posts(connection, collection, max(days))
        keys = np.zeros(0, np.int64) if self.recalled is None else self.recalled["post_key"].to_numpy()
        self.rows = np.argsort(keys)
        self.keys = np.append(keys[self.rows], np.iinfo(np.int64).max)  # so that no search passes the end

    def load(self, connection: Connection, topic_ids: Sequence[int], columns: Sequence[str]) -> pa.Table:
        """Return `topic_id`, `post_key` and the columns of these topics' posts, in order of `topic_id`."""
        forbid_scans(connection)
        owners, keys = _list_keys(connection, topic_ids)
        columns = ["post_key", *columns]
        places = np.searchsorted(self.keys, keys)
        is_recalled = self.keys[places] == keys
        parts = []
        if self.recalled is not None:
            posts = self.recalled.select(columns).take(self.rows[places[is_recalled]])
            parts.append(posts.append_column("topic_id", [owners[is_recalled]]))
            if is_recalled.all():
                return parts[0]
        owners, keys = owners[~is_recalled], keys[~is_recalled]
        source = "stored_posts where post_key = any(%(keys)s::bigint[])"
        spelled = spell_array(pa.chunked_array([np.sort(keys)]))
        posts = copy_out(connection, select_fields(columns), source, keys=spelled)
        rows = pc.index_in(posts["post_key"], pa.array(keys))
        parts.append(posts.append_column("topic_id", pa.array(owners).take(rows)))
        return pa.concat_tables(parts, promote_options="permissive").sort_by("topic_id")


def load_restricted(connection: Connection, collection: Collection, days: Iterable[date]) -> pa.Table:
    """Return the RESTRICTION_COLUMNS of these days' restricted posts, and of what they repost."""
    forbid_scans(connection)
    source = """(with restricted as (
                     select * from stored_posts
                     where collection_id = %(collection_id)s and day = any(%(days)s) and restriction notnull)
                 select * from restricted union all
                 select original.* from restricted r cross join lateral (
                     select * from stored_posts p
                     where (p.id, p.collection_id) = (r.repost_of collate "C", r.collection_id) offset 0
                 ) original where original.restriction isnull and original.day = r.day) found"""
    schema = select_fields(RESTRICTION_COLUMNS)
    return copy_out(connection, schema, source, collection_id=collection.collection_id, days=list(days))


def _list_keys(
    connection: Connection, topic_ids: Sequence[int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the topic and the key of each of their posts. Packed by topic, keys travel much faster."""
    packed = func.string_agg(func.int8send(assignments.c.post_key), literal(b"", LargeBinary))
    found = select(assignments.c.topic_id, packed).where(
        is_among(assignments.c.topic_id, topic_ids), assignments.c.is_primary
    )
    rows = sorted(fetch_bulky(connection, found.group_by(assignments.c.topic_id)))
    owners = np.array([topic_id for topic_id, _ in rows], np.int64)
    keys = np.frombuffer(b"".join(keys for _, keys in rows), ">i8").astype(np.int64)
    return owners.repeat([len(keys) // 8 for _, keys in rows]), keys
