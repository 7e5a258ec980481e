"""How large and how hot each topic is."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.day import Day
from hottopic.posts import COUNTS
from hottopic.rank.influence import measure_influence
from hottopic.rank.ranking import MEASURE_SCHEMA


def measure_topics(day: Day, vectors: csr_array, labels: NDArray[np.int32]) -> pa.Table:
    """Return MEASURE_SCHEMA, row i for label i."""
    placed = np.flatnonzero(labels >= 0)
    topic, posts = labels[placed], day.posts.take(placed)
    sizes = np.bincount(topic)
    codes = posts["author"].combine_chunks().dictionary_encode().indices.fill_null(-1).to_numpy()
    author = np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)
    authors = np.bincount(np.unique(topic.astype(np.int64) << 32 | author) >> 32)
    known = sum(np.bincount(topic, posts[name].is_valid().to_numpy()) for name in COUNTS)
    counts = sum(np.bincount(topic, posts[name].fill_null(0).to_numpy()) for name in COUNTS)
    columns = {
        "posts": sizes,
        "authors": authors,
        "engagement": pa.array(np.asarray(counts).astype(np.int64), mask=known == 0),
        "influence": np.bincount(topic, measure_influence(posts)),
        "heat": authors.astype(float),
        "lift": pa.nulls(len(sizes), pa.float64()),
        "is_template": np.zeros(len(sizes), bool),
        "is_hot": authors >= 10,
    }
    return pa.table(columns, MEASURE_SCHEMA)
