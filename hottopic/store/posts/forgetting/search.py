"""Looking through stored and pruned posts for those whose traces pass a test."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from hottopic.store.analyses.tables import days
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.candidates import Candidates, equal_to, hashing_to
from hottopic.store.posts.forgetting.pruned import load_traces
from hottopic.store.posts.forgetting.traces import NO_DIGESTS, trace_posts
from hottopic.store.posts.loading import ROW_SCHEMA

POSTS_PER_QUERY = 500_000  # days are searched together up to this size, which bounds the memory
_OWN_COLUMNS = [name for name in ROW_SCHEMA.names if name not in ("day", "text")]
POSTS_AND_VERSIONS = f"""(
    select collection_id, day, text, {", ".join(_OWN_COLUMNS)} from stored_posts
    union all
    select p.collection_id, p.day, case when has_same_text then p.text else v.text end,
           {", ".join(f"v.{name}" for name in _OWN_COLUMNS)}
    from stored_posts p join post_versions v using (post_key)) posts"""


@dataclass(frozen=True)
class Hits:
    """Some posts of one collection that were found."""

    collection: Collection
    traces: pa.Table  # with `post_key` and `day`
    posts: pa.Table | None  # None if they were pruned

    def filter(self, is_kept: NDArray[np.bool_]) -> "Hits":
        posts = None if self.posts is None else self.posts.filter(is_kept)
        return Hits(self.collection, self.traces.filter(is_kept), posts)

    @property
    def keys(self) -> list[int]:
        return self.traces["post_key"].to_pylist()

    def list_values(self, column: str) -> list[str]:
        return [] if self.posts is None else self.posts[column].drop_null().to_pylist()


def sharing(hits: list[Hits], column: str, *columns: str) -> Candidates:
    """Pick the posts that have, in one of the `columns`, what a hit has in `column`."""
    of_pruned = [each.traces[column].to_numpy() for each in hits if each.posts is None]
    # Comparing values is several times as fast as hashing each row, but pruned posts have left only digests.
    written = {value for each in hits for value in each.list_values(column)}
    return equal_to(written, *columns) | hashing_to(np.concatenate([NO_DIGESTS, *of_pruned]), *columns)


def search_posts(
    connection: Connection,
    collections: list[Collection],
    candidates: Candidates,
    test: Callable[[pa.Table], NDArray[np.bool_]],
    has_versions: bool = True,
) -> Iterator[Hits]:
    """Yield the hits, if there are any.

    Parameters
    ----------
    test : is given traces, with `post_key` and `day`.
    has_versions : whether a post also counts if only another version of it passes, such as its text before
        an edit. It may then be among the hits several times.
    """
    rows = POSTS_AND_VERSIONS if has_versions else "stored_posts"
    source = (
        f"{rows} where collection_id = %(collection_id)s and day = any(%(days)s) and ({candidates.condition})"
    )
    for collection in collections:
        of_collection = {"collection_id": collection.collection_id}
        for group in _group_days(connection, collection):
            if (traces := load_traces(connection, collection, group)) is not None:
                yield from narrow([Hits(collection, traces, None)], test)
            posts = copy_out(connection, ROW_SCHEMA, source, days=group, **of_collection, **candidates.values)
            if len(posts):
                traces = trace_posts(posts).append_column("post_key", posts["post_key"])
                yield from narrow([Hits(collection, traces.append_column("day", posts["day"]), posts)], test)


def narrow(hits: Iterable[Hits], test: Callable[[pa.Table], NDArray[np.bool_]]) -> list[Hits]:
    """Keep the posts whose traces pass the test."""
    return [each.filter(is_hit) for each in hits if (is_hit := test(each.traces)).any()]


def join_hits(hits: Iterable[Hits]) -> list[Hits]:
    """Return the same posts in as few parts as can hold them."""
    parts = defaultdict(list)
    for each in hits:
        parts[each.collection.name, each.posts is None].append(each)
    return [
        Hits(
            alike[0].collection,
            pa.concat_tables(each.traces for each in alike),
            None if is_pruned else pa.concat_tables(each.posts for each in alike),
        )
        for (_, is_pruned), alike in parts.items()
    ]


def _group_days(connection: Connection, collection: Collection) -> list[list[date]]:
    group = func.sum(days.c.posts).over(order_by=days.c.day) // POSTS_PER_QUERY
    listed = select(days.c.day, group).filter_by(collection_id=collection.collection_id).order_by(days.c.day)
    return [[day for day, _ in rows] for _, rows in groupby(connection.execute(listed), itemgetter(1))]
