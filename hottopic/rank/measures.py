"""The columns of the topics table that measure each topic."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.matrices.threads import run_together
from hottopic.rank.heat import measure_heat
from hottopic.rank.influence import add_up_attention, estimate_influence
from hottopic.rank.promotions import find_promotions
from hottopic.rank.ranking import MEASURE_SCHEMA
from hottopic.rank.sharing import SharedTerms, find_shared_terms
from hottopic.rank.voices import Voices
from hottopic.window import Window


def measure_topics(window: Window, labels: NDArray[np.int32]) -> pa.Table:
    """Return a table of MEASURE_SCHEMA, with row i for label i. Labels run from 0 with no gaps."""
    voices = Voices(window, labels, estimate_influence(window.posts, labels))
    term_uses = voices.term_uses  # now, since two of the threads need it
    _, is_promotion, shared = run_together(
        lambda: voices.weighted,  # cached, for the heat
        lambda: find_promotions(window, voices),
        lambda: find_shared_terms(window, labels, term_uses),
        values=len(labels),
    )
    heat = measure_heat(window, voices, shared, is_promotion)
    engagement, influence = add_up_attention(window.posts, labels)
    columns = {
        "posts": voices.sizes,
        "authors": window.authors.count_by_group(labels),
        "engagement": engagement,
        "influence": influence,
        "heat": heat.values,
        "lift": _measure_lift(window, shared),
        "is_template": voices.is_template,
        "is_promotion": is_promotion,
        "is_hot": heat.is_hot,
    }
    return pa.table(columns, MEASURE_SCHEMA)


def _measure_lift(window: Window, shared: SharedTerms) -> pa.Array:
    """Return the geometric mean of each topic's own terms' rates over their usual rates."""
    if window.usual_rates is None:
        return pa.nulls(shared.chances.shape[0], pa.float64())
    least = 1 / sum(earlier.posts for earlier in window.history)  # a term never seen counts as seen once
    lift = np.exp(
        shared.average(np.log(np.maximum(window.rates, 1e-12) / np.maximum(window.usual_rates, least)))
    )
    return pa.array(lift, mask=np.isnan(lift))
