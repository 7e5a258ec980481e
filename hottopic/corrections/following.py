"""Finding each corrected story again after linking, and bringing the days and alerts into line."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, Row

from hottopic.corrections.recognising import Recogniser
from hottopic.link import LINK_DAYS
from hottopic.store.alerts.raised import list_alerts_near, set_correction
from hottopic.store.collections import Collection
from hottopic.store.corrections import anchors
from hottopic.store.corrections.applying import apply_corrections, lift_corrections
from hottopic.store.corrections.detected import list_analyses_of, list_detected_topics
from hottopic.store.corrections.records import CorrectedStory, Plan, load_plan
from hottopic.store.crawls.local_days import find_day
from hottopic.store.publishing.staleness import mark_pages_stale

# A story is the corrected one if it holds MAIN_SHARE of the anchor's posts, and they make up MAIN_PURITY of
# its own. It is a piece of the corrected one if they make up PIECE_PURITY, however few they are.
MAIN_SHARE = 0.25
MAIN_PURITY = 0.25
PIECE_PURITY = 0.5
PIECE_SAMPLE = 3  # fewer sampled posts say too little of a story's purity


def follow_corrections(connection: Connection, collection: Collection, linked: Mapping[int, date]) -> None:
    """Correct the analyses that were just lifted and linked, given with their days by id."""
    if not linked:
        return
    before = load_plan(connection, collection.collection_id)
    # A day can continue a story that was last seen a week before.
    first, last = min(linked.values()) - timedelta(LINK_DAYS), max(linked.values())
    for anchor in anchors.list_anchors(connection, collection, first, last):
        topics_of = _find_stories(connection, anchor)
        if list(topics_of) != anchor.story_ids:
            anchors.update_anchor(connection, anchor, story_ids=list(topics_of))
        anchors.extend_anchor(
            connection, collection, anchor, [t for each in topics_of.values() for t in each]
        )
    show_changes(connection, collection, before, linked)


def _find_stories(connection: Connection, anchor: Row[Any]) -> dict[int, list[Row[Any]]]:
    """Return the stories that the anchor now stands for, the best first, each with its topics."""
    total, parts = anchors.weigh_anchor(connection, anchor.anchor_id)
    topics_of = defaultdict(list)
    for topic in list_detected_topics(connection, {*anchor.story_ids, *(part.story_id for part in parts)}):
        topics_of[topic.story_id].append(topic)
    # Purity is judged on the days that the anchor covers, since a story may gain earlier or later ones.
    first = min((part.first_day for part in parts), default=date.max)
    last = max((part.last_day for part in parts), default=date.min)

    def is_match(part: Row[Any]) -> bool:
        own = sum(topic.posts for topic in topics_of[part.story_id] if first <= topic.day <= last)
        purity = part.posts / max(own, 1)
        if part.posts >= MAIN_SHARE * total:
            # A story that kept its id may have grown since, as when the rest of a day is imported.
            return purity >= MAIN_PURITY or part.story_id in anchor.story_ids
        return bool(purity >= PIECE_PURITY and part.sampled >= min(PIECE_SAMPLE, own))

    # Pruned days have no posts to be known by, but they are never analysed again, so their ids last.
    lasting = [each for each in anchor.story_ids if not total or any(t.is_pruned for t in topics_of[each])]
    found: dict[int, list[Row[Any]]] = {}
    for story_id in [*(part.story_id for part in parts if is_match(part)), *lasting]:
        taken = {topic.day for each in found.values() for topic in each}
        # Two rows of one day must not get the same name.
        if anchor.kind != "rename" or taken.isdisjoint(topic.day for topic in topics_of[story_id]):
            found[story_id] = topics_of[story_id]
    return found


def show_changes(
    connection: Connection, collection: Collection, before: Plan, linked: Mapping[int, date] | None = None
) -> None:
    """Apply the corrections wherever they differ from the plan `before`, and to any `linked` analyses."""
    plan = load_plan(connection, collection.collection_id)
    if not plan and not before:
        return
    changed = [each for each in plan.keys() | before.keys() if plan.get(each) != before.get(each)]
    altered = {row.analysis_id: row.day for row in list_analyses_of(connection, changed)}
    due = {**altered, **(linked or {})}
    # In order of date, since a merged story's status depends on its corrected past.
    for analysis_id in sorted(due, key=lambda each: (due[each], each)):
        lift_corrections(connection, analysis_id)
        apply_corrections(connection, analysis_id, plan)
    # The pages of the following week show a day's ranks, which a mere name leaves as they are.
    moves_ranks = any(_outline(plan, each) != _outline(before, each) for each in changed)
    for day in sorted(set(altered.values())):
        mark_pages_stale(connection, collection, day, day + timedelta(LINK_DAYS if moves_ranks else 0))
    if due:
        near = list_alerts_near(
            connection, collection, min(due.values()), max(due.values()) + timedelta(LINK_DAYS)
        )
        _correct_alerts(connection, collection, near)


def _outline(plan: Plan, story_id: int) -> tuple[tuple[int, ...], bool]:
    story = plan.get(story_id, CorrectedStory((story_id,)))
    return story.members, bool(story.hidden_by)


def _correct_alerts(connection: Connection, collection: Collection, alerts: Sequence[Row[Any]]) -> None:
    recogniser = Recogniser(connection, collection)
    for alert in alerts:
        if (correction_id := recogniser.find_correction(alert)[0]) != alert.correction_id:
            set_correction(connection, alert.alert_id, correction_id)
            day = find_day(collection, alert.at)
            mark_pages_stale(connection, collection, day, day)
