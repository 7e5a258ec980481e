"""Drawing the evidence that stories lack. Few of a day's topics are ever shown, so only those get any."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.posts import COUNTS, batch_by_posts
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.publishing.evidence import UndrawnTopic, list_undrawn_topics, save_evidence
from hottopic.store.publishing.members import POSTS_AT_ONCE, MemberLoader, load_restricted

POST_COLUMNS = (
    *("id", "platform", "created_at", "is_date_only", "text", "author", "handle"),
    *("repost_of", "quote_of", "original_author", "restriction", *COUNTS),
)


def draw_evidence(connection: Connection, collection: Collection, story_ids: Iterable[int]) -> None:
    """Store the evidence of these stories' topics, unless it is there. The caller must hold `lock_pages`."""
    if undrawn := list_undrawn_topics(connection, story_ids):
        loader = MemberLoader(connection, collection, (topic.day for topic in undrawn))
        for topics in batch_by_posts(undrawn, lambda topic: topic.posts, POSTS_AT_ONCE):
            posts = loader.load(connection, [topic.topic_id for topic in topics], POST_COLUMNS)
            if len(posts):
                restricted = load_restricted(connection, collection, {topic.day for topic in topics})
                evidence = tabulate_evidence(collection, topics, posts, restricted)
                save_evidence(connection, collection, evidence)


def tabulate_evidence(
    collection: Collection, topics: Sequence[UndrawnTopic], posts: pa.Table, restricted: pa.Table
) -> pa.Table:
    """Return a row of `topic_evidence` for each topic that has posts. members.py loads both tables."""
    from hottopic.report.evidence.topics import Evidence  # SciPy and Numba are slow to import

    topic_ids, sizes = np.unique(posts["topic_id"], return_counts=True)
    with_posts = set(topic_ids.tolist())
    topics = [topic for topic in topics if topic.topic_id in with_posts]
    days = pa.array([topic.day for topic in topics])
    posts = posts.append_column("day", days.take(np.arange(len(topics)).repeat(sizes)))
    posts = posts.append_column("is_open", [_find_open(posts, restricted)])
    starts = [int(find_start(collection, topic.day).timestamp()) for topic in topics]
    return Evidence(posts, starts, [topic.keywords for topic in topics]).tabulate().append_column("day", days)


def _find_open(posts: pa.Table, restricted: pa.Table) -> NDArray[np.bool_]:
    """Tell which posts may be quoted: a restricted post bars those of its day that repeat it."""
    from hottopic.describe.restrictions import find_quotable

    is_open: NDArray[np.bool_] = posts["restriction"].is_null().to_numpy().copy()
    for day in restricted["day"].unique():
        rows = np.flatnonzero(is_open & pc.equal(posts["day"], day).to_numpy())
        own = posts.select(restricted.column_names).take(rows).cast(restricted.schema)
        together = pa.concat_tables([own, restricted.filter(pc.field("day") == day)])
        is_open[rows] = find_quotable(together, np.arange(len(rows)))
    return is_open
