"""Keeping stories' ids when a stored day is ranked or linked again, so that saved links keep working."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.link.matching import NO_STORY, match_stories


def inherit_stories(topics: pa.Table, replaced: pa.Table) -> pa.Table:
    """Give the topics of a day ranked anew the `story_id` and `status` of the like ones that they replace."""
    stories = match_stories(topics, replaced)
    story_ids = pa.array(stories, mask=stories == NO_STORY)
    statuses = replaced["status"].take(pc.index_in(story_ids, replaced["story_id"].combine_chunks()))
    return topics.append_column("story_id", story_ids).append_column("status", statuses)


def recall_ids(topics: pa.Table, continued: NDArray[np.int64], later: list[pa.Table]) -> NDArray[np.int64]:
    """Return the id that each topic had, or else that of a later story which it turns out to begin."""
    ids: NDArray[np.int64] = topics["story_id"].to_numpy().copy()
    if later:
        begun = pa.concat_tables(later).filter(
            (pc.field("status") == "new") & ~pc.field("story_id").isin(ids)
        )
        is_unknown = (continued == NO_STORY) & (ids == NO_STORY)
        ids[is_unknown] = match_stories(topics.filter(is_unknown), begun)
    return ids
