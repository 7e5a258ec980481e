"""The one place where corrections change stored topics, and where that is reversed.

Readers see the corrected topics. Whatever ranks, links, deletes or prunes first lifts a day's corrections,
works on the detector's own topics, and then applies them again, all in one transaction.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, case, delete, func, select, update

from hottopic.store.analyses.tables import analyses, assignments, days, of_day, topics
from hottopic.store.collections import Collection, has_rows
from hottopic.store.conditions import is_among
from hottopic.store.corrections.anchors import drop_missing_posts
from hottopic.store.corrections.forgetting import names_erased
from hottopic.store.corrections.merging import insert_merged, judge_merged
from hottopic.store.corrections.places import close_places, read_places, restore_places
from hottopic.store.corrections.records import CorrectedStory, Plan, load_plan
from hottopic.store.corrections.tables import story_corrections


@contextmanager
def corrections_lifted(
    connection: Connection, collection: Collection, day: date, is_forgetting: bool = False
) -> Iterator[None]:
    """Let the block remove posts or words from a day as if it had never been corrected.

    With `is_forgetting`, the removed words also leave the names that the analyst gave.
    """
    if not has_rows(connection, collection, story_corrections):
        yield
        return
    analysis_ids = connection.scalars(
        select(analyses.c.analysis_id)
        .where(of_day(analyses, collection, day))
        .order_by(analyses.c.analysis_id)
    ).all()
    for analysis_id in analysis_ids:
        lift_corrections(connection, analysis_id)
    with names_erased(connection, collection, day) if is_forgetting else nullcontext():
        yield
    drop_missing_posts(connection, collection, day)
    for analysis_id in analysis_ids:
        apply_corrections(connection, analysis_id)


def lift_corrections(connection: Connection, analysis_id: int) -> None:
    """Make an analysis's topics the detector's own again. It stays locked until the transaction ends."""
    if _lock_analysis(connection, analysis_id) is None:
        return
    changed = update(topics).filter_by(analysis_id=analysis_id)
    own = topics.c
    connection.execute(
        changed.where(own.own_name.is_not(None))
        .values(
            name=own.own_name, title=func.coalesce(own.own_title, own.title), headline_id=own.own_headline_id
        )
        .values(own_name=None, own_title=None, own_headline_id=None)
    )
    connection.execute(
        changed.where(own.own_story_id.is_not(None))
        .values(story_id=own.own_story_id, status=own.own_status)
        .values(own_story_id=None, own_status=None)
    )
    merged = delete(topics).filter_by(analysis_id=analysis_id).where(own.merged_from.is_not(None))
    for topic in connection.execute(merged.returning(own.topic_id, own.merged_from, own.headline_id)).all():
        connection.execute(delete(assignments).filter_by(topic_id=topic.topic_id))
        # A headline is written from the examples, which are those of the largest part.
        connection.execute(
            update(topics).filter_by(topic_id=topic.merged_from).values(headline_id=topic.headline_id)
        )
    if set_aside := connection.execute(select(topics).filter_by(set_aside_from=analysis_id)).mappings().all():
        restore_places(connection, read_places(connection, analysis_id), set_aside)
        returning = update(topics).filter_by(set_aside_from=analysis_id)
        connection.execute(returning.values(analysis_id=analysis_id, set_aside_from=None))


def apply_corrections(connection: Connection, analysis_id: int, plan: Plan | None = None) -> None:
    """Correct an analysis whose corrections are lifted. By default the collection's plan is read."""
    if (analysis := _lock_analysis(connection, analysis_id)) is None:
        return
    if not (plan := load_plan(connection, analysis.collection_id) if plan is None else plan):
        return
    parts_of = defaultdict(list)
    planned = select(topics).filter_by(analysis_id=analysis_id).where(is_among(topics.c.story_id, plan))
    for topic in connection.execute(planned.order_by(topics.c.rank)):
        parts_of[plan[topic.story_id]].append(topic)

    leaving = [part for story, parts in parts_of.items() if story.hidden_by or parts[1:] for part in parts]
    if leaving:
        set_aside = update(topics).where(is_among(topics.c.topic_id, (part.topic_id for part in leaving)))
        connection.execute(set_aside.values(analysis_id=None, set_aside_from=analysis_id))
    shown = {story: parts for story, parts in parts_of.items() if not story.hidden_by}
    merged_ids = set()
    for story, parts in shown.items():
        topic_id = parts[0].topic_id
        if parts[1:]:
            merged_ids.add(topic_id := insert_merged(connection, analysis, parts))
        _relabel(connection, topic_id, story)
    if leaving:
        close_places(connection, read_places(connection, analysis_id), merged_ids)
    if merged_stories := [story.story_id for story in shown if story.members[1:]]:
        judge_merged(connection, analysis, merged_stories)


def _relabel(connection: Connection, topic_id: int, story: CorrectedStory) -> None:
    own = topics.c
    values: dict[str, object] = {
        "story_id": story.story_id,
        "own_story_id": own.story_id,
        "own_status": own.status,
    }
    if story.name:
        values |= {"name": story.name, "own_name": own.name}
        # A topic with nothing to quote has its name as its title, which would keep the old name in view.
        repeats_name = own.title_post.is_(None) & (own.title == own.name)
        values |= {"title": case((repeats_name, story.name), else_=own.title)}
        values |= {"own_title": case((repeats_name, own.title))}
        values |= {"headline_id": None, "own_headline_id": own.headline_id}
    connection.execute(update(topics).filter_by(topic_id=topic_id).values(values))


def _lock_analysis(connection: Connection, analysis_id: int) -> Row[*tuple[Any, ...]] | None:
    """Wait for any ranking at work on it. Returns `analysis_id, collection_id, day, is_pruned`."""
    is_its_day = (days.c.collection_id == analyses.c.collection_id) & (days.c.day == analyses.c.day)
    found = select(*analyses.c["analysis_id", "collection_id", "day"], days.c.is_pruned).join(
        days, is_its_day
    )
    locked = found.where(analyses.c.analysis_id == analysis_id).with_for_update(of=analyses, key_share=True)
    return connection.execute(locked).one_or_none()
