"""Counting a day's authors, and the figures of its topics and sides, again from the posts that remain."""

from collections import defaultdict
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection, case, delete, insert, select, update

from hottopic.authors import Authors
from hottopic.rank.influence import add_up_attention
from hottopic.store.analyses.tables import analyses, assignments, of_day, topic_sides, topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.posts.erasing.ranks import renumber_topics

Renumbering = dict[int, dict[int, int]]  # by topic, each side's new number by its old one


def recount_day(
    connection: Connection, collection: Collection, day: date, posts: pa.Table, members: pa.Table
) -> Renumbering:
    """Store the new figures, and return how the sides were renumbered.

    Parameters
    ----------
    posts : the `post_key`, `author` and counts of each post that the day still has.
    members : the remaining members of the topics that lost some.
    """
    authors = Authors(posts["author"])
    ranked = update(analyses).where(of_day(analyses, collection, day), analyses.c.ranked_at.is_not(None))
    connection.execute(ranked.values(authors=authors.total))

    members = members.append_column(
        "row", pc.index_in(members["post_key"], posts["post_key"].combine_chunks())
    )
    members = members.filter(members["row"].is_valid())
    sizes_before: dict[int, dict[int, int]] = defaultdict(dict)
    shrunk = select(topics.c.analysis_id, topics.c.topic_id, topics.c.posts).order_by(topics.c.topic_id)
    for row in connection.execute(
        shrunk.where(is_among(topics.c.topic_id, members["topic_id"].unique().to_pylist()))
    ):
        sizes_before[row.analysis_id][row.topic_id] = row.posts
    renumbering: Renumbering = {}
    for analysis_id, sizes in sizes_before.items():
        own = members.filter(np.isin(members["topic_id"], list(sizes)))
        renumber_topics(connection, analysis_id, _recount_topics(connection, posts, authors, own, sizes))
        renumbering |= _recount_sides(connection, authors, own)
    return renumbering


def _label_posts(members: pa.Table, groups: NDArray[np.integer], posts: int) -> NDArray[np.int32]:
    labels = np.full(posts, -1, np.int32)
    labels[members["row"].to_numpy()] = groups
    return labels


def _recount_topics(
    connection: Connection, posts: pa.Table, authors: Authors, members: pa.Table, sizes_before: dict[int, int]
) -> set[int]:
    """Returns the topics that have lost at least half of their posts."""
    topic_ids, groups, sizes = np.unique(members["topic_id"], return_inverse=True, return_counts=True)
    labels = _label_posts(members, groups, len(posts))
    engagement, influence = add_up_attention(posts, labels)
    figures = {"posts": sizes, "authors": authors.count_by_group(labels), "engagement": engagement}
    halved = set()
    for topic_id, row in zip(
        topic_ids.tolist(), pa.table(figures | {"influence": influence}).to_pylist(), strict=True
    ):
        if (share := row["posts"] / sizes_before[topic_id]) <= 0.5:
            halved.add(topic_id)
            row["heat"] = topics.c.heat * share  # heat grows in step with a topic's voices
        connection.execute(update(topics).filter_by(topic_id=topic_id).values(row))
    return halved


def _recount_sides(connection: Connection, authors: Authors, members: pa.Table) -> Renumbering:
    """Drop the sides that are empty, and number the rest from 1 for the largest."""
    are_theirs = is_among(topic_sides.c.topic_id, members["topic_id"].unique().to_pylist())
    stored = connection.execute(delete(topic_sides).where(are_theirs).returning(topic_sides)).mappings()
    sides = {(side["topic_id"], side["side"]): dict(side) for side in stored}
    members = members.filter(members["side"].is_valid())
    pairs = np.column_stack([members["topic_id"], members["side"]])
    distinct, groups, sizes = np.unique(pairs, axis=0, return_inverse=True, return_counts=True)
    counted = authors.count_by_group(_label_posts(members, groups, len(authors.names))).to_pylist()

    renumbering: Renumbering = defaultdict(dict)
    rows = []
    for place in np.argsort(-sizes, kind="stable").tolist():
        topic_id, old = distinct[place].tolist()
        new = renumbering[topic_id][old] = len(renumbering[topic_id]) + 1
        rows.append(
            sides[topic_id, old] | {"side": new, "posts": int(sizes[place]), "authors": counted[place]}
        )
    if rows:
        connection.execute(insert(topic_sides), rows)
    renumbering = {each: news for each, news in renumbering.items() if list(news) != list(news.values())}
    for topic_id, news in renumbering.items():
        renumbered = case(news, value=assignments.c.side)
        connection.execute(update(assignments).filter_by(topic_id=topic_id).values(side=renumbered))
    return renumbering
