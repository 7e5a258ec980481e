"""The serial pass that links stored days into stories, redoing only what a change reaches."""

from datetime import date

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.corrections.following import follow_corrections
from hottopic.link import LINK_DAYS
from hottopic.link.matching import NO_STORY
from hottopic.link.stories import add_voices, link_day
from hottopic.link.story_ids import recall_ids
from hottopic.store.analyses import stories as stored
from hottopic.store.analyses.stories import LinkState
from hottopic.store.collections import Collection, has_rows, lock_posts
from hottopic.store.corrections.applying import lift_corrections
from hottopic.store.corrections.tables import story_corrections
from hottopic.store.publishing.staleness import mark_pages_stale


def link_days(connection: Connection, collection: Collection) -> list[date]:
    """Link each day that is new or whose past week has changed, the earliest first. Returns those days."""
    collection = lock_posts(connection, collection)  # which also keeps out deletions and other passes
    states = stored.list_link_states(connection, collection)

    def load(place: int) -> pa.Table:
        state = states[place]
        return add_voices(stored.load_topics(connection, state.analysis_id), state.authors, state.posts)

    recent: dict[int, pa.Table] = {}  # the linked topics of the latest places
    is_corrected = has_rows(connection, collection, story_corrections)
    linked: dict[int, date] = {}
    for place, state in enumerate(states):
        earlier = _find_near(states, place, range(place - LINK_DAYS, place))
        basis = [states[other].version for other in earlier]
        if state.is_linked and state.basis == basis:
            continue
        stored.lock_link_state(connection, state)
        if is_corrected:
            lift_corrections(connection, state.analysis_id)
        is_ranked_anew = not state.is_linked

        topics = load(place)
        recent = {other: recent[other] if other in recent else load(other) for other in earlier}
        past = {(state.day - states[other].day).days: recent[other] for other in earlier}
        continued, statuses = link_day(topics, past)
        later = _find_near(states, place, range(place + 1, place + 1 + LINK_DAYS)) if is_ranked_anew else []
        recalled = recall_ids(topics, continued, [load(other) for other in later if states[other].version])
        stories = _number_new_stories(connection, collection, state.day, continued, recalled)

        stored.save_stories(connection, topics, stories, statuses)
        recent[place] = topics.set_column(topics.schema.get_field_index("story_id"), "story_id", [stories])
        has_changed = is_ranked_anew or not np.array_equal(stories, topics["story_id"])
        stored.mark_linked(connection, state, basis, has_changed)
        mark_pages_stale(connection, collection, state.day, state.day)
        linked[state.analysis_id] = state.day
    follow_corrections(connection, collection, linked)
    return list(linked.values())


def _find_near(states: list[LinkState], place: int, candidates: range) -> list[int]:
    """Return those of the places whose days are within LINK_DAYS of the day at `place`."""
    valid = (other for other in candidates if 0 <= other < len(states))
    return [other for other in valid if abs((states[other].day - states[place].day).days) <= LINK_DAYS]


def _number_new_stories(
    connection: Connection,
    collection: Collection,
    day: date,
    continued: NDArray[np.int64],
    recalled: NDArray[np.int64],
) -> NDArray[np.int64]:
    """Give each topic that continues no story its recalled id, or a new one if an earlier day has that."""
    is_new = continued == NO_STORY
    if not is_new.any():
        return continued
    stories = np.where(is_new, recalled, continued)
    used = stored.list_used_ids(
        connection, collection, day, recalled[is_new & (recalled != NO_STORY)].tolist()
    )
    needs_id = is_new & np.isin(recalled, [NO_STORY, *used])
    stories[needs_id] = stored.draw_story_ids(connection, int(needs_id.sum()))
    return stories
