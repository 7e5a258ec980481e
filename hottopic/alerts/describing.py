"""What an alert says of a surge."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert
from hottopic.alerts.surges import Surges, SurgeTerms
from hottopic.describe.restrictions import find_quotable
from hottopic.matrices.rows import find_originals
from hottopic.window import Window


def describe_surge(surges: Surges, topics: pa.Table, topic: int, words: SurgeTerms, lift: float) -> Alert:
    window, rows = surges.window, surges.find_surging_posts(topic)
    in_surge = np.full(len(window.posts), -1)
    in_surge[rows] = 0
    [described] = topics.select(["name", "centre_terms", "centre_weights"]).slice(topic, 1).to_pylist()
    return Alert(
        at=surges.now,
        since=window.posts["created_at"][int(rows[0])].as_py(),
        name=described["name"],
        voices=round(surges.latest_counts[1][topic]),
        authors=window.authors.count_by_group(in_surge)[0].as_py(),
        lift=lift,
        is_update=False,
        held=None,
        terms=described["centre_terms"],
        weights=described["centre_weights"],
        post_keys=window.posts["post_key"].take(rows).to_pylist(),
        first_posts=window.posts["post_key"].take(_choose_first_posts(window, rows, words)).to_pylist(),
    )


def _choose_first_posts(window: Window, rows: NDArray[np.intp], words: SurgeTerms) -> NDArray[np.intp]:
    """Return the earliest posts that are plainly about the story, may be quoted, and copy no other."""
    fit = window.presence[rows][:, words.terms] @ words.weights
    rows = rows[fit >= np.median(fit)]
    rows = rows[find_quotable(window.posts, rows)]
    return rows[np.unique(find_originals(window.presence[rows], ~window.is_mention))][: constants.FIRST_POSTS]
