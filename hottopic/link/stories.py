"""Linking one day's topics to the stories of the days before.

A table of topics has, in order of rank: `posts`, `is_hot`, `centre_terms`, `centre_weights`, the columns of
`add_voices`, and once it is linked, `story_id`.
"""

from datetime import date

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.authors import Authors, count_voices
from hottopic.link import LINK_DAYS
from hottopic.link.matching import NO_STORY, continue_stories
from hottopic.link.status import judge_statuses

STORY_SCHEMA = pa.schema([("story_id", pa.int64()), ("status", pa.string())])
NO_TOPICS = pa.schema(
    {
        "posts": pa.int32(),
        "is_hot": pa.bool_(),
        "centre_terms": pa.list_(pa.string()),
        "centre_weights": pa.list_(pa.float32()),
        "voices": pa.int64(),
        "day_voices": pa.int64(),
        "story_id": pa.int64(),
    }
).empty_table()
READ_BY_LINKING = [name for name in NO_TOPICS.column_names if name != "story_id"]


def add_voices(topics: pa.Table, day_authors: int | None, day_posts: int) -> pa.Table:
    """Add `voices` and `day_voices`, whose ratio is a topic's share of its day."""
    voices = count_voices(topics["authors"].fill_null(0).to_numpy(), topics["posts"].to_numpy(), day_authors)
    day_voices = max(count_voices(day_authors or 0, day_posts, day_authors), 1)
    return topics.append_column("voices", pa.array(voices, pa.int64())).append_column(
        "day_voices", pa.repeat(pa.scalar(day_voices, pa.int64()), len(topics))
    )


def link_day(topics: pa.Table, past: dict[int, pa.Table]) -> tuple[NDArray[np.int64], NDArray[np.str_]]:
    """Return the story that each topic continues, or NO_STORY, and its status.

    `past` holds the linked topics of each ranked day among the LINK_DAYS before, by how many days ago it is.
    """
    past = past if len(topics) else {}
    continued = continue_stories(topics, past)
    return continued, judge_statuses(continued, topics, past)


class StoryLinker:
    """Links days that come in order, and numbers their stories from 1."""

    def __init__(self) -> None:
        self._linked: dict[date, pa.Table] = {}
        self._stories = 0

    def link(self, day: date, topics: pa.Table, authors: Authors) -> tuple[pa.Array, pa.Array]:
        """Return each topic's story_id and status, given the authors of all the day's posts."""
        self._linked = {past: kept for past, kept in self._linked.items() if (day - past).days <= LINK_DAYS}
        if not len(topics):
            self._linked[day] = NO_TOPICS
            return pa.nulls(0, pa.int64()), pa.nulls(0, pa.string())
        topics = add_voices(topics, authors.total, len(authors.names))
        stories, statuses = link_day(topics, {(day - past).days: kept for past, kept in self._linked.items()})
        new = np.flatnonzero(stories == NO_STORY)
        stories[new] = self._stories + 1 + np.arange(len(new))
        self._stories += len(new)
        self._linked[day] = topics.select(READ_BY_LINKING).append_column("story_id", [stories])
        return pa.array(stories), pa.array(statuses, pa.string())
