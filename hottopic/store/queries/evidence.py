"""The evidence for stories, from the views that users query too."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import reduce
from operator import add

from sqlalchemy import BigInteger, Connection, case, cast, column, func, select, table

from hottopic.store.analyses.tables import topics
from hottopic.store.collections import Collection
from hottopic.store.posts.tables import is_among
from hottopic.store.publishing.tables import topic_evidence, topic_post_words
from hottopic.store.queries.clauses import AnyRow

SUMMARIES = table(
    "story_evidence", *map(column, ("story_id", "repost_share", "took_off_at", "took_off_topic_id"))
)
TELLING = table("story_posts", *map(column, ("story_id", "post_key", "place")))
# Each has the story, a value, and the counts by whose sum it is ranked.
TALLIES = {
    "links": table("story_links", *map(column, ("story_id", "link", "posts"))),
    "hashtags": table("story_hashtags", *map(column, ("story_id", "hashtag", "posts"))),
    "accounts": table(
        "story_accounts", *map(column, ("story_id", "account", "posts", "reposted", "engagement"))
    ),
}


def read_summaries(connection: Connection, story_ids: Iterable[int]) -> dict[int, AnyRow]:
    rows = connection.execute(select(SUMMARIES).where(is_among(SUMMARIES.c.story_id, story_ids)))
    return {row.story_id: row for row in rows}


def list_tallies(connection: Connection, kind: str, story_ids: Iterable[int], limit: int) -> Sequence[AnyRow]:
    """Return each story's leading rows of one of TALLIES, the first first."""
    story_id, value, *counts = TALLIES[kind].c
    place = func.row_number().over(partition_by=story_id, order_by=(reduce(add, counts).desc(), value))
    numbered = (
        select(
            story_id,
            value,
            *(cast(count, BigInteger).label(count.name) for count in counts),
            place.label("place"),
        )
        .where(is_among(story_id, story_ids))
        .subquery()
    )
    return connection.execute(
        select(numbered).where(numbered.c.place <= limit).order_by(numbered.c.place)
    ).all()


def list_telling_keys(connection: Connection, story_ids: Iterable[int], limit: int) -> Sequence[AnyRow]:
    found = select(TELLING).where(is_among(TELLING.c.story_id, story_ids), TELLING.c.place <= limit)
    return connection.execute(found.order_by(TELLING.c.place)).all()


def read_topic_evidence(connection: Connection, topic_ids: Iterable[int | None]) -> dict[int, AnyRow]:
    found = select(topic_evidence).where(is_among(topic_evidence.c.topic_id, topic_ids))
    return {row.topic_id: row for row in connection.execute(found)}


def list_post_words(
    connection: Connection,
    collection: Collection,
    first: date,
    last: date,
    story_ids: Iterable[int],
    small_topic: int,
) -> Sequence[AnyRow]:
    """Return `story_id, min_posts, words` of these stories' topics on these days.

    Words in a single post are given only for topics of at most `small_topic` posts.
    """
    words = topic_post_words
    found = (
        select(topics.c.story_id, words.c.min_posts, words.c.words)
        .join_from(words, topics, topics.c.topic_id == words.c.topic_id)
        .where(words.c.collection_id == collection.collection_id, words.c.day.between(first, last))
        .where(
            is_among(topics.c.story_id, story_ids),
            words.c.min_posts > case((topics.c.posts > small_topic, 1), else_=0),
        )
    )
    return connection.execute(found.order_by(words.c.topic_id, words.c.min_posts)).all()
