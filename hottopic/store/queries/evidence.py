"""The evidence for stories, mostly from the views that users query too."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import reduce
from operator import add

from sqlalchemy import BigInteger, Connection, cast, column, func, select, table

from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import query
from hottopic.store.publishing.tables import topic_evidence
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

# "offset 0" keeps the planner from merging a subquery, and so from working out its columns twice.
SITE_WORDS = """
    select coalesce(
      json_agg(json_build_array(story_id, day, name, posts, words, has_page) order by day, rank), '[]')::text
    from (select story_id, day, rank, name, posts, has_page,
             concat_ws(' ', (select words from topic_evidence e where e.topic_id = t.topic_id and has_page),
                            (select words from distinctive_words d where d.topic_id = t.topic_id)) as words
          from (select story_id, topic_id, day, rank, name, t.posts,
                       story_id in (select story_id from story_pages where collection_id = :collection_id
                                    and last_day >= :first and first_day <= :last) as has_page
                from current_analyses a join topics t using (analysis_id)
                where a.collection_id = :collection_id and day between :first and :last and story_id notnull
                offset 0) t
          offset 0) found
    where has_page or words <> ''"""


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


def read_surges(connection: Connection, topic_ids: Iterable[int | None]) -> dict[int, AnyRow]:
    """Return the `posts_by_hour` and `first_posts` of these topics."""
    found = select(*topic_evidence.c["topic_id", "posts_by_hour", "first_posts"])
    rows = connection.execute(found.where(is_among(topic_evidence.c.topic_id, topic_ids)))
    return {row.topic_id: row for row in rows}


def read_site_words(connection: Connection, collection: Collection, first: date, last: date) -> str:
    """Return a JSON array with `[story_id, day, name, posts, words, has_page]` of these days' topics.

    Those of a story that has no page are left out unless they have distinctive words.
    """
    values = {"collection_id": collection.collection_id, "first": first, "last": last}
    return str(query(connection, SITE_WORDS, **values).scalar_one())
