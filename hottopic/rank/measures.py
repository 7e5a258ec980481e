"""How large and how hot each topic is."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.posts import COUNTS
from hottopic.rank.heat import measure_heat
from hottopic.rank.influence import measure_influence
from hottopic.rank.ranking import MEASURE_SCHEMA
from hottopic.rank.sharing import Floats, SharedTerms, find_shared_terms
from hottopic.rank.voices import Voices
from hottopic.window import Window

PRIOR_POSTS = 20  # a topic's own mean influence counts for half once this many of its posts have counts
MAX_ENGAGEMENT = 2**62


def measure_topics(window: Window, labels: NDArray[np.int32]) -> pa.Table:
    """Return MEASURE_SCHEMA, row i for label i."""

    def add_up(per_post: NDArray | None) -> NDArray:
        return np.bincount(labels + 1, per_post)[1:]

    is_counted = np.any([window.posts[name].is_valid().to_numpy() for name in COUNTS], axis=0)
    engagement = np.sum([add_up(window.posts[name].fill_null(0).to_numpy()) for name in COUNTS], axis=0)
    influence = _fill_influence(measure_influence(window.posts), is_counted, labels)
    voices, shared = Voices(window, labels), find_shared_terms(window, labels)
    heat = measure_heat(window, labels, voices, shared, influence)
    columns = {
        "posts": add_up(None),
        "authors": window.authors.count_by_group(labels),
        "engagement": pa.array(
            engagement.clip(0, MAX_ENGAGEMENT).astype(np.int64), mask=add_up(is_counted) == 0
        ),
        "influence": add_up(influence),
        "heat": heat.values,
        "lift": _measure_lift(window, shared),
        "is_template": voices.is_template,
        "is_promotion": np.zeros(len(heat.values), bool),
        "is_hot": heat.is_hot,
    }
    return pa.table(columns, MEASURE_SCHEMA)


def _fill_influence(influence: Floats, is_counted: NDArray[np.bool_], labels: NDArray[np.int32]) -> Floats:
    """Give a post with no counts its topic's mean influence, shrunk toward the day's.

    Some sources give counts for only a sample of posts, and a topic must not gain by having been sampled.
    """
    if not is_counted.any():
        return influence
    totals = np.bincount(labels + 1, influence * is_counted) + PRIOR_POSTS * influence[is_counted].mean()
    means = totals / (np.bincount(labels + 1, is_counted) + PRIOR_POSTS)
    return np.where(is_counted, influence, means[labels + 1])


def _measure_lift(window: Window, shared: SharedTerms) -> Floats | pa.Array:
    """Return the harmonic mean of the shared terms' rates over their usual rates."""
    if window.usual_rates is None:
        return pa.nulls(shared.topics, pa.float64())
    least = 1 / sum(earlier.posts for earlier in window.history)  # a term never seen counts as seen once
    return 1 / shared.average(np.maximum(window.usual_rates, least) / np.maximum(window.rates, 1e-12), 1.0)
