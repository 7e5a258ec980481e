"""What ranking produces. A post is named by its row in the window's posts."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.posts import TIME

RANK_SCHEMA = pa.schema([("rank", pa.int32()), ("size_rank", pa.int32()), ("influence_rank", pa.int32())])
MEASURE_SCHEMA = pa.schema(
    [
        ("posts", pa.int32()),
        ("authors", pa.int32()),  # null if the posts do not name theirs
        ("engagement", pa.int64()),  # reposts, replies and likes together; null if none is known
        ("influence", pa.float64()),
        ("heat", pa.float64()),
        ("lift", pa.float64()),  # its own words' rate over their usual rate; null without history
        ("is_template", pa.bool_()),
        ("is_promotion", pa.bool_()),
        ("is_hot", pa.bool_()),
    ]
)
TOPIC_SCHEMA = pa.unify_schemas([RANK_SCHEMA, MEASURE_SCHEMA])
SIDE_SCHEMA = pa.schema(
    [
        ("rank", pa.int32()),  # of its topic
        ("side", pa.int32()),  # from 1 within the topic, the largest first
        ("posts", pa.int32()),
        ("authors", pa.int32()),
        ("starts_at", TIME),  # these three are null if the posts have no time of day
        ("peak_at", TIME),
        ("ends_at", TIME),
    ]
)
ASSIGNMENT_SCHEMA = pa.schema(
    [
        ("post", pa.int64()),
        ("rank", pa.int32()),
        ("membership", pa.float32()),  # 1 unless the method is fuzzy
        ("is_primary", pa.bool_()),  # true for one row of each post that is in a topic
        ("side", pa.int32()),  # null for a post in no side
    ]
)


@dataclass(frozen=True)
class Ranking:
    """A window's topics. Describing them adds columns to `topics` and `sides`."""

    topics: pa.Table  # TOPIC_SCHEMA, from rank 1 down
    sides: pa.Table  # SIDE_SCHEMA, by rank and side
    assignments: pa.Table  # ASSIGNMENT_SCHEMA

    def spread(self, column: str, posts: int) -> NDArray[np.int32]:
        """Return the "rank" or "side" of each post's own topic, or 0."""
        values = np.zeros(posts, np.int32)
        if len(self.assignments):
            primary = self.assignments.select(["post", column]).filter(self.assignments["is_primary"])
            values[primary["post"].to_numpy()] = primary[column].fill_null(0).to_numpy()
        return values
