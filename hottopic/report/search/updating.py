"""Keeping the search index in step with the days' topics. A topic is indexed once, until its posts change."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from itertools import groupby

import numpy as np
import pyarrow as pa

from hottopic.posts import batch_by_posts
from hottopic.report.search.finding import MAX_NUMBER
from hottopic.store.collections import Collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing import evidence
from hottopic.store.publishing.evidence import IndexState, Segment
from hottopic.store.publishing.members import POSTS_AT_ONCE, MemberLoader

INDEXERS = 2  # threads; more would wait for each other's Python code


@contextmanager
def updating_index(collection: Collection, changed: set[date]) -> Iterator[None]:
    """Drop what is outdated of these days, and index them in threads while the block runs.

    Each batch of topics is committed by itself, so an interrupted run stops soon and loses little.
    """
    segments = [segment for state in _drop_outdated(collection, changed) for segment in _cut_segments(state)]
    if not segments:
        yield
        return
    with snapshot() as connection:
        loader = MemberLoader(connection, collection, (segment.day for segment in segments))
    # Small days go together, and so share their queries.
    batches = batch_by_posts(segments, lambda segment: segment.posts, POSTS_AT_ONCE)
    pool = ThreadPoolExecutor(INDEXERS)
    try:
        indexing = [pool.submit(_index_batch, collection, loader, batch) for batch in batches]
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


def _index_batch(collection: Collection, loader: MemberLoader, segments: Sequence[Segment]) -> None:
    topic_ids = [each for segment in segments for each in segment.topic_ids]
    with transaction() as connection:
        posts = loader.load(connection, topic_ids, ["text", "restriction"])
        if made := list(_index_segments(segments, posts)):
            evidence.save_words(connection, collection, *map(pa.concat_tables, zip(*made, strict=True)))
        evidence.mark_indexed(connection, collection, segments)


def _index_segments(segments: Sequence[Segment], posts: pa.Table) -> Iterator[list[pa.Table]]:
    from hottopic.report.search.indexing import index_topics  # Numba is slow to import

    topic_ids, is_open = posts["topic_id"].to_numpy(), posts["restriction"].is_null().to_numpy()
    texts = posts["text"].combine_chunks()
    for segment in segments:
        if len(rows := np.flatnonzero(is_open & np.isin(topic_ids, segment.topic_ids))):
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
            yield Segment(state.day, state.posts_state, topic_ids, posts, posts / all_posts)
