"""Finding the corrected story of posts that are no stored topic: an alert's, or those of `top --last`."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, Row

from hottopic.link import LINK_DAYS
from hottopic.link.matching import NO_STORY, continue_stories
from hottopic.store.analyses.stories import list_link_states, load_topics
from hottopic.store.collections import Collection
from hottopic.store.corrections.detected import count_by_story
from hottopic.store.corrections.records import CorrectedStory, load_plan
from hottopic.store.crawls.local_days import find_day

if TYPE_CHECKING:
    from hottopic.alerts.alert import Alert

POSTS_LOOKED_UP = 100  # of each group
CENTRE_SCHEMA = pa.schema(
    [
        ("posts", pa.int64()),
        ("centre_terms", pa.list_(pa.string())),
        ("centre_weights", pa.list_(pa.float32())),
    ]
)


class Recogniser:
    """A group is of the story that holds most of its posts. If none does, it is linked like a new topic."""

    def __init__(self, connection: Connection, collection: Collection) -> None:
        self.connection, self.collection = connection, collection
        self.plan = load_plan(connection, collection.collection_id)
        self._states = list_link_states(connection, collection) if self.plan else []
        self._load: Callable[[int], pa.Table] = lru_cache(LINK_DAYS + 1)(partial(load_topics, connection))

    def find_stories(
        self, day: date, topics: pa.Table, keys: Sequence[Sequence[int] | np.ndarray]
    ) -> list[CorrectedStory | None]:
        """Return each topic's corrected story, or None if its story has no corrections.

        Parameters
        ----------
        day : on which the topics end.
        topics : with the columns of CENTRE_SCHEMA.
        keys : of each topic's posts.
        """
        if not self.plan:
            return [None] * len(topics)
        samples = [list(map(int, each[:: len(each) // POSTS_LOOKED_UP + 1])) for each in keys]
        stories = np.full(len(topics), NO_STORY, np.int64)
        for row in count_by_story(self.connection, samples):
            if 2 * row.posts > len(samples[row.place]):
                stories[row.place] = row.story_id
        if (stories == NO_STORY).any():
            week = (state for state in self._states if 0 <= (day - state.day).days <= LINK_DAYS)
            past = {(day - state.day).days: self._load(state.analysis_id) for state in week}
            stories = np.where(stories == NO_STORY, continue_stories(topics, past), stories)
        return [self.plan.get(each) for each in stories.tolist()]

    def find_correction(self, alert: "Alert | Row[Any]") -> tuple[int | None, bool]:
        """Return the id of the correction that hides or renames the alert's story, and whether it hides."""
        centre = pa.table([[len(alert.post_keys)], [alert.terms], [alert.weights]], schema=CENTRE_SCHEMA)
        [story] = self.find_stories(find_day(self.collection, alert.at), centre, [alert.post_keys])
        return (story.hidden_by or story.renamed_by, bool(story.hidden_by)) if story else (None, False)
