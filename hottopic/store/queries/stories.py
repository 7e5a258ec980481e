"""Stories and their days. A story's id is unique among all collections."""

from collections.abc import Iterable, Sequence
from datetime import date

from sqlalchemy import Connection, column, func, select, table

from hottopic.store.analyses.tables import analyses, days, topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.headlines.tables import HEADLINE, SUMMARY
from hottopic.store.queries.clauses import QUOTABLE_TITLE, QUOTABLE_TITLE_POST, SHOWN_TOPICS, AnyRow

DETAILS = ("first_day", "last_day", "peak_day", "posts", "days", "best_rank", "headline", "summary")
stories = table("stories", *map(column, ("collection", "story_id", "name", *DETAILS)))


def read_stories(connection: Connection, story_ids: Iterable[int | None]) -> dict[int, AnyRow]:
    """Return rows of the view `stories` by id, with a quotable title, its `title_post`, and `keywords`."""
    if not (story_ids := list(story_ids)):
        return {}
    # Materialized, since a planner without statistics would scan the peak day's topics for each story.
    own = (
        select(*topics.c["story_id", "topic_id"], analyses.c.day)
        .select_from(SHOWN_TOPICS)
        .where(is_among(topics.c.story_id, story_ids))
        .cte()
        .prefix_with("materialized")
    )
    is_peak = (stories.c.story_id == own.c.story_id) & (stories.c.peak_day == own.c.day)
    found = (
        select(*stories.c["collection", "story_id", "name"], QUOTABLE_TITLE, QUOTABLE_TITLE_POST)
        .add_columns(*stories.c[DETAILS], topics.c.keywords)
        .select_from(stories.join(own, is_peak).join(topics, topics.c.topic_id == own.c.topic_id))
        # Given as constants, the ids limit what the view sums up. In a join, it would sum up every story.
        .where(is_among(stories.c.story_id, story_ids))
    )
    return {story.story_id: story for story in connection.execute(found)}


def list_story_ids(
    connection: Connection, collection: Collection, wanted: Iterable[date], last_rank: int
) -> tuple[set[int], set[int]]:
    """Return the stories that have a topic on any of these days, and those that are hot up to `last_rank`."""
    story_ids = func.array_agg(topics.c.story_id)
    found = (
        select(story_ids, story_ids.filter(topics.c.is_hot & (topics.c.rank <= last_rank)))
        .select_from(SHOWN_TOPICS)
        .where(analyses.c.collection_id == collection.collection_id, is_among(analyses.c.day, wanted))
        .where(topics.c.story_id.is_not(None))
    )
    present, leading = connection.execute(found).one()
    return set(present or ()), set(leading or ())


def rank_stories(
    connection: Connection, collection: Collection, first: date, last: date, limit: int, only_hot: bool
) -> Sequence[AnyRow]:
    """Return stories' totals over these days: those that were hot on some day first, by their summed heat.

    Each row also has `hot_stories`, the number of those.
    """
    hot_days, heat = func.count().filter(topics.c.is_hot), func.sum(topics.c.heat)
    found = (
        select(
            topics.c.story_id,
            heat.label("heat"),
            func.sum(topics.c.posts).label("posts"),
            func.sum(topics.c.engagement).label("engagement"),
            func.count().label("days"),
            hot_days.label("hot_days"),
            func.min(topics.c.rank).label("best_rank"),
            func.count(func.nullif(hot_days, 0)).over().label("hot_stories"),
        )
        .select_from(SHOWN_TOPICS)
        .where(analyses.c.collection_id == collection.collection_id, analyses.c.day.between(first, last))
        .where(topics.c.story_id.is_not(None))
        .group_by(topics.c.story_id)
        .order_by((hot_days > 0).desc(), heat.desc(), topics.c.story_id)
        .limit(limit)
    )
    return connection.execute(found.having(hot_days > 0) if only_hot else found).all()


def list_story_days(
    connection: Connection, story_ids: Iterable[int | None], first: date = date.min, last: date = date.max
) -> Sequence[AnyRow]:
    """Return the stories' topics from the first day to the last, in that order."""
    found = (
        select(
            analyses.c.day,
            *topics.c["rank", "is_hot", "is_promotion", "status", "story_id", "topic_id", "name"],
            QUOTABLE_TITLE,
            QUOTABLE_TITLE_POST,
            HEADLINE,
            SUMMARY,
            *topics.c["keywords", "posts", "authors", "engagement"],
            days.c.is_pruned,
        )
        .select_from(SHOWN_TOPICS)
        .where(is_among(topics.c.story_id, story_ids), analyses.c.day.between(first, last))
    )
    return connection.execute(found.order_by(analyses.c.day)).all()


def list_story_ranks(connection: Connection, story_ids: Iterable[int | None]) -> Sequence[AnyRow]:
    """Return only `story_id, day, rank, is_hot` of all the stories' days, the earliest first."""
    found = select(*topics.c["story_id", "rank", "is_hot"], analyses.c.day).select_from(SHOWN_TOPICS)
    found = found.where(is_among(topics.c.story_id, story_ids))
    return connection.execute(found.order_by(analyses.c.day)).all()


def read_story_names(connection: Connection, story_ids: Iterable[int]) -> dict[int, str]:
    found = select(stories.c.story_id, stories.c.name).where(is_among(stories.c.story_id, story_ids))
    return {story.story_id: story.name for story in connection.execute(found)}
