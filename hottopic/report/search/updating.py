"""Keeping the search index in step with the days' topics. A topic is indexed once, until its posts change."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.posts import batch_by_posts
from hottopic.report.search.finding import MAX_NUMBER
from hottopic.store.collections import Collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing import evidence
from hottopic.store.publishing.evidence import IndexState
from hottopic.store.publishing.members import POSTS_AT_ONCE, MemberLoader


class Segment(NamedTuple):
    """Topics of one day that are indexed together."""

    day: date
    topic_ids: list[int]
    posts: int
    share_of_day: float


@contextmanager
def updating_index(collection: Collection, changed: set[date]) -> Iterator[None]:
    """Drop what is outdated of these days, and index them in a thread while the block runs.

    Each batch of days is committed by itself, so an interrupted run stops soon and loses little.
    """
    states = _drop_outdated(collection, changed)
    batches = batch_by_posts(states, lambda state: sum(state.topic_posts), POSTS_AT_ONCE)
    pool = ThreadPoolExecutor(1)
    try:
        indexing = [pool.submit(_index_days, collection, states) for states in batches]
        yield
        for each in indexing:
            each.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _drop_outdated(collection: Collection, changed: set[date]) -> list[IndexState]:
    """Drop the index and evidence of those days that have other posts or a new ranking.

    Returns the days that have topics to index. After a rename or a new alert there are none.
    """
    with snapshot() as connection:
        states = evidence.list_index_states(connection, collection, changed)
        drawn = evidence.list_drawn_days(connection, collection, changed)
    kept = {
        state.day
        for state in states
        if state.indexed_state == state.posts_state and set(state.topic_ids) & set(state.indexed_ids or ())
    }
    for day in sorted(drawn - kept):
        with transaction() as connection:  # one for each, since several days' locks could deadlock
            evidence.drop_evidence(connection, collection, day)
    states = [state if state.day in kept else state._replace(indexed_ids=None) for state in states]
    return [state for state in states if set(state.topic_ids) - set(state.indexed_ids or ())]


def _index_days(collection: Collection, states: Sequence[IndexState]) -> None:
    """Add these days' new topics to the index."""
    with transaction() as connection:
        loader = MemberLoader(connection, collection, (state.day for state in states))
        segments = (segment for state in states for segment in _cut_segments(state))
        # Small days share their queries.
        for batch in batch_by_posts(segments, lambda segment: segment.posts, POSTS_AT_ONCE):
            topic_ids = [each for segment in batch for each in segment.topic_ids]
            if made := list(_index_segments(batch, loader.load(topic_ids, ["text", "restriction"]))):
                evidence.save_words(connection, collection, *map(pa.concat_tables, zip(*made, strict=True)))
        evidence.mark_indexed(connection, collection, states)


def _index_segments(segments: Sequence[Segment], posts: pa.Table) -> Iterator[list[pa.Table]]:
    from hottopic.report.search.indexing import index_topics  # Numba is slow to import

    topic_ids = posts["topic_id"].to_numpy()
    texts = pc.if_else(posts["restriction"].is_null(), posts["text"], "").combine_chunks()
    for segment in segments:
        if len(rows := np.flatnonzero(np.isin(topic_ids, segment.topic_ids))):
            tables = index_topics(topic_ids[rows], texts.take(rows), segment.share_of_day)
            yield [table.append_column("day", pa.repeat(segment.day, len(table))) for table in tables]


def _cut_segments(state: IndexState) -> Iterator[Segment]:
    sizes = dict(zip(state.topic_ids, state.topic_posts, strict=True))
    all_posts = max(sum(state.topic_posts), 1)
    missing = sorted(sizes.keys() - set(state.indexed_ids or ()))
    # A block counts its topics from the first one's id, in 16 bits.
    for _, near in groupby(missing, lambda topic_id: (topic_id - missing[0]) // MAX_NUMBER):
        for topic_ids in batch_by_posts(near, sizes.__getitem__, POSTS_AT_ONCE):
            posts = sum(map(sizes.__getitem__, topic_ids))
            yield Segment(state.day, topic_ids, posts, posts / all_posts)
