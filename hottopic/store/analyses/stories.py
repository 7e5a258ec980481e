"""Giving stored topics their stories, day after day."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial
from itertools import starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.link import LINK_DAYS
from hottopic.link.matching import NO_STORY, continue_stories, match_stories
from hottopic.link.status import judge_statuses
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.database import query
from hottopic.store.queries.reports import VOICES

WRITTEN_TOPIC = pa.schema(
    [
        *((name, pa.int64()) for name in ("topic_id", "story_id", "posts", "voices", "day_voices")),
        *((name, pa.string()) for name in ("status", "centre_terms", "centre_weights")),
    ]
)


@dataclass
class Linking:
    """How far one day's analysis is linked."""

    analysis_id: int
    day: date
    is_linked: bool
    version: int | None
    basis: list[int | None] | None

    def select_near(self, others: list["Linking"]) -> list["Linking"]:
        return [other for other in others if abs((other.day - self.day).days) <= LINK_DAYS]


def load_topics(connection: Connection, analysis_id: int) -> pa.Table:
    """Return what linking reads of an analysis's topics, by rank."""
    topics = copy_out(
        connection,
        WRITTEN_TOPIC,
        f"""(select rank, topic_id, coalesce(story_id, {NO_STORY}) as story_id, status, t.posts, {VOICES},
                    nullif(array_to_string(centre_terms, ' '), '') as centre_terms,
                    nullif(array_to_string(centre_weights, ' '), '') as centre_weights
             from topics t join analyses a using (analysis_id) join days d using (collection_id, day)
             where analysis_id = %(analysis_id)s) linked order by rank""",
        analysis_id=analysis_id,
    )
    for name, kind in (("centre_terms", pa.string()), ("centre_weights", pa.float32())):
        lists = pc.split_pattern(topics[name], " ").fill_null([]).cast(pa.list_(kind))
        topics = topics.drop_columns(name).append_column(name, lists)
    return topics


def carry_stories(connection: Connection, analysis_id: int, topics: pa.Table) -> pa.Table:
    """Give the topics of a day ranked anew the story and status of the stored ones that they replace."""
    replaced = load_topics(connection, analysis_id)
    stories = match_stories(topics, replaced)
    story_ids = pa.array(stories, mask=stories == NO_STORY)
    statuses = replaced["status"].take(pc.index_in(story_ids, replaced["story_id"].combine_chunks()))
    return topics.append_column("story_id", story_ids).append_column("status", statuses)


def link_days(connection: Connection, collection: Collection) -> list[date]:
    """Link each day that is new or whose past week has changed, the earliest first. Returns those days."""
    collection = lock_posts(connection, collection)  # which also keeps out deletions and other passes
    rows = query(
        connection,
        """select analysis_id, day, linked_at notnull, link_version, link_basis
           from analyses join days using (collection_id, day, method)
           where collection_id = :collection_id and ranked_at notnull order by day""",
        collection_id=collection.collection_id,
    )
    days = list(starmap(Linking, rows))
    load = partial(load_topics, connection)
    load_linked = lru_cache(LINK_DAYS + 1)(load)
    linked = []
    for place, today in enumerate(days):
        earlier = today.select_near(days[max(place - LINK_DAYS, 0) : place])
        basis = [other.version for other in earlier]
        if today.is_linked and today.basis == basis:
            continue
        is_ranked_anew = _lock_analysis(connection, today.analysis_id)
        topics = load(today.analysis_id)
        past = {(today.day - other.day).days: load_linked(other.analysis_id) for other in earlier}
        continued = continue_stories(topics, past)
        previous = past[min(past)] if past else topics.slice(0, 0)

        later = today.select_near(days[place + 1 : place + 1 + LINK_DAYS]) if is_ranked_anew else []
        wished = _recall_ids(topics, continued, [load(other.analysis_id) for other in later if other.version])
        stories = _number_new_stories(connection, collection, today.day, continued, wished)
        _save_stories(connection, topics, stories, judge_statuses(continued, topics, previous))
        today.version = query(
            connection,
            """update analyses set linked_at = now(), published_at = null, link_basis = :basis,
                   link_version = case when :has_changed then nextval('link_versions') else link_version end
               where analysis_id = :analysis_id returning link_version""",
            analysis_id=today.analysis_id,
            basis=basis,
            has_changed=is_ranked_anew or not np.array_equal(stories, topics["story_id"]),
        ).scalar_one()
        linked.append(today.day)
    return linked


def _lock_analysis(connection: Connection, analysis_id: int) -> bool:
    """Wait for any ranking at work on it, and count its day's authors. Tells whether it was ranked anew."""
    is_ranked_anew: bool = query(
        connection,
        """update analyses a set authors = case when linked_at notnull or d.is_pruned then authors else (
               select count(*) from (
                   select distinct author collate "C", case when author isnull then post_key end
                   from stored_posts p where (p.collection_id, p.day) = (a.collection_id, a.day)) once) end
           from days d
           where analysis_id = :analysis_id and (d.collection_id, d.day) = (a.collection_id, a.day)
           returning linked_at isnull""",
        analysis_id=analysis_id,
    ).scalar_one()
    return is_ranked_anew


def _recall_ids(topics: pa.Table, continued: NDArray[np.int64], future: list[pa.Table]) -> NDArray[np.int64]:
    """Return the id that each topic had, or else that of a later story which it turns out to begin."""
    ids: NDArray[np.int64] = topics["story_id"].to_numpy().copy()
    if future:
        begun = pa.concat_tables(future).filter(
            (pc.field("status") == "new") & ~pc.field("story_id").isin(ids)
        )
        is_unknown = (continued == NO_STORY) & (ids == NO_STORY)
        ids[is_unknown] = match_stories(topics.filter(is_unknown), begun)
    return ids


def _number_new_stories(
    connection: Connection,
    collection: Collection,
    day: date,
    continued: NDArray[np.int64],
    wished: NDArray[np.int64],
) -> NDArray[np.int64]:
    """Give each topic that continues no story the id that it wishes for, unless an earlier day has it."""
    is_new = continued == NO_STORY
    stories = np.where(is_new, wished, continued)
    used = query(
        connection,
        """select distinct story_id from topics join current_analyses using (analysis_id)
           where story_id = any(cast(:wished as bigint[]))
             and collection_id = :collection_id and day < :day""",
        wished=wished[is_new & (wished != NO_STORY)].tolist(),
        collection_id=collection.collection_id,
        day=day,
    )
    needs_id = is_new & np.isin(wished, [NO_STORY, *used.scalars()])
    fresh = query(
        connection, "select nextval('story_ids') from generate_series(1::bigint, :n)", n=int(needs_id.sum())
    )
    stories[needs_id] = fresh.scalars().all()
    return stories


def _save_stories(
    connection: Connection, topics: pa.Table, stories: NDArray[np.int64], statuses: NDArray[np.str_]
) -> None:
    differs = (stories != topics["story_id"].to_numpy()) | (statuses != topics["status"].to_numpy())
    query(
        connection,
        """update topics t set story_id = n.story_id, status = n.status
           from unnest(cast(:topics as bigint[]), cast(:stories as bigint[]), cast(:statuses as text[]))
               as n (topic_id, story_id, status)
           where t.topic_id = n.topic_id""",
        topics=topics["topic_id"].filter(differs).to_pylist(),
        stories=stories[differs].tolist(),
        statuses=statuses[differs].tolist(),
    )
