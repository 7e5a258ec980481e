"""How many posts of a topic, a story or a period have each value. Nothing of it is stored."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import starmap

from sqlalchemy import ColumnElement, Connection, FromClause, Integer, cast, func, literal, select, true
from sqlalchemy.dialects.postgresql import JSONB

from hottopic.splits import Tally
from hottopic.store.analyses.tables import analyses, assignments, topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.posts.tables import stored_posts
from hottopic.store.queries.clauses import SHOWN_TOPICS
from hottopic.store.queries.topics import MEMBERS


def tally_topics(connection: Connection, topic_ids: Iterable[int], fields: Sequence[str]) -> list[Tally]:
    return _tally(
        connection, fields, assignments.c.topic_id, MEMBERS, is_among(assignments.c.topic_id, topic_ids)
    )


def tally_stories(
    connection: Connection, collection: Collection, first: date, last: date, fields: Sequence[str]
) -> list[Tally]:
    """Count the posts that every story has on these days."""
    source = SHOWN_TOPICS.join(MEMBERS, assignments.c.topic_id == topics.c.topic_id)
    is_wanted = (analyses.c.collection_id == collection.collection_id) & analyses.c.day.between(first, last)
    return _tally(connection, fields, topics.c.story_id, source, is_wanted & topics.c.story_id.is_not(None))


def tally_days(
    connection: Connection, collection: Collection, first: date, last: date, fields: Sequence[str] | None
) -> list[Tally]:
    """Count all posts of these days, in a topic or not, under the owner 0. With None, count every column."""
    posts = stored_posts.c
    is_wanted = (posts.collection_id == collection.collection_id) & posts.day.between(first, last)
    return _tally(connection, fields, posts.collection_id * literal(0), stored_posts, is_wanted)


def _tally(
    connection: Connection,
    fields: Sequence[str] | None,
    owner: ColumnElement[int],
    source: FromClause,
    is_wanted: ColumnElement[bool],
) -> list[Tally]:
    if fields is not None and not fields:
        return []
    # Grouped before it is parsed, since most posts share their object with many others.
    alike = (
        select(owner.label("owner"), stored_posts.c.fields, func.count().label("posts"))
        .select_from(source)
        .where(is_wanted, stored_posts.c.fields.is_not(None))
        .group_by("owner", stored_posts.c.fields)
        .subquery()
    )
    pairs = func.jsonb_each_text(cast(alike.c.fields, JSONB)).table_valued("key", "value").lateral()
    keys = alike.c.owner, pairs.c.key, pairs.c.value
    counted = select(*keys, cast(func.sum(alike.c.posts), Integer)).join_from(alike, pairs, true())
    if fields is not None:
        counted = counted.where(pairs.c.key.in_(fields))
    return list(starmap(Tally, connection.execute(counted.group_by(*keys))))
