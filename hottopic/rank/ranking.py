"""What ranking produces. A post is named by its row in the day's posts."""

from dataclasses import dataclass

import pyarrow as pa

MEASURE_SCHEMA = pa.schema(
    [
        ("posts", pa.int32()),
        ("authors", pa.int32()),
        ("engagement", pa.int64()),  # reposts, replies and likes together; null if none is known
        ("influence", pa.float64()),
        ("heat", pa.float64()),
        ("lift", pa.float64()),  # its words' rate over their usual rate; null without history
        ("is_template", pa.bool_()),
        ("is_hot", pa.bool_()),
    ]
)
DESCRIPTION_SCHEMA = pa.schema(
    [
        ("title", pa.string()),
        ("title_post", pa.int64()),  # the post that the title quotes, if it quotes one
        ("keywords", pa.list_(pa.string())),
        ("examples", pa.list_(pa.int64())),
        ("centre_terms", pa.list_(pa.string())),  # the heaviest of the mean vector, to link stories by
        ("centre_weights", pa.list_(pa.float32())),
    ]
)
RANK_SCHEMA = pa.schema([("rank", pa.int32()), ("size_rank", pa.int32()), ("influence_rank", pa.int32())])
TOPIC_SCHEMA = pa.unify_schemas([RANK_SCHEMA, MEASURE_SCHEMA, DESCRIPTION_SCHEMA])

ASSIGNMENT_SCHEMA = pa.schema(
    [
        ("post", pa.int64()),
        ("rank", pa.int32()),
        ("membership", pa.float32()),  # 1 unless the method is fuzzy
        ("is_primary", pa.bool_()),  # true for one row of each post that is in a topic
    ]
)


@dataclass(frozen=True)
class Ranking:
    topics: pa.Table  # TOPIC_SCHEMA, from rank 1 down
    assignments: pa.Table  # ASSIGNMENT_SCHEMA
