"""A day's leading topics."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection
from hottopic.store.database import query


@dataclass(frozen=True)
class Top:
    day: date
    posts: int
    is_in_progress: bool
    topics: list[dict[str, Any]]


def load_top(
    connection: Connection, collection: Collection, day: date | None, limit: int, method: str | None = None
) -> Top:
    """Return the given day, or else the last finished one, or else the one in progress."""
    ranked = """select a.analysis_id, day, d.posts from days d join analyses a using (collection_id, day)
        where collection_id = :collection_id and a.method = coalesce(:method, d.method)
          and a.ranked_at is not null"""
    today = collection.today()
    values = {"collection_id": collection.collection_id, "method": method, "day": day, "today": today}
    finished, coming = "day < :today and d.posts > 0 order by day desc", "day >= :today order by day"
    for wanted in ["day = :day"] if day else [finished, coming]:
        if found := query(connection, f"{ranked} and {wanted} limit 1", **values).first():
            break
    else:
        first, last = query(connection, f"select min(day), max(day) from ({ranked}) days", **values).one()
        advice = (
            f"It has rankings from {first} to {last}." if day and first else "Make one with: hottopic run"
        )
        which = (f" for {day}" if day else "") + (f" by {method}" if method else "")
        raise HottopicError(f"{collection.name!r} has no ranking{which}. {advice}")
    topics = query(
        connection,
        """select cast(:day as date) as day, rank, is_hot, topic_id, story_id, status, title, keywords, posts,
                  authors, engagement, influence, heat, lift, is_template, size_rank, influence_rank,
                  array(select p.text from unnest(examples) with ordinality as e (post_key, place)
                        join stored_posts p using (post_key) order by place) as examples
           from topics where analysis_id = :analysis_id order by rank limit :limit""",
        analysis_id=found.analysis_id,
        day=found.day,
        limit=limit,
    )
    return Top(found.day, found.posts, found.day >= today, [dict(topic) for topic in topics.mappings()])
