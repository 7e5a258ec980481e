"""The default detector: density peaks on a nearest-neighbour graph, merged into topics that have sides."""

from pkgutil import resolve_name

import numpy as np
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering, Method
from hottopic.cluster.peaks.detection import check_granularity, find_topics, may_have_topics
from hottopic.cluster.peaks.folding import fold_topics
from hottopic.cluster.peaks.labels import Labels
from hottopic.cluster.peaks.sides import find_sides
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.vectorize.presence import weigh_presence
from hottopic.window import Window


def cluster_window(window: Window, vectors: csr_array, options: Options) -> Clustering:
    if not may_have_topics(vectors):
        nothing = np.full(len(window.posts), -1, np.int32)
        return Clustering(nothing, sides=nothing)
    parts = find_topics(vectors, window.hours, window.novelty, options.granularity)
    return fold_and_divide(window, parts, options.granularity)


def fold_and_divide(window: Window, parts: Labels, granularity: float) -> Clustering:
    labels = fold_topics(window, parts, granularity)
    return Clustering(labels, sides=find_sides(window, labels, parts))


def check_options(posts: int, options: Options) -> None:
    if options.topics is not None:
        raise HottopicError(
            "The method peaks finds the number of topics itself. "
            "For broader or finer topics use --granularity, not --topics."
        )
    if options.parameters:
        raise HottopicError(
            f"The method peaks has no parameter {min(options.parameters)!r}. Its setting is --granularity."
        )
    check_granularity(options.granularity)


METHOD = Method(weigh_presence, cluster_window, "heat", check_options, reads_history=True)


def __getattr__(name: str) -> type:
    """Load `Peaks` on first use, since importing scikit-learn takes longer than clustering most days."""
    if name != "Peaks":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.estimator:Peaks")
