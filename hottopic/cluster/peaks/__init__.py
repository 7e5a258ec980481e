"""The default detector: density peaks on a graph of neighbours, merged and filled against chance."""

from pkgutil import resolve_name

from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering, Method
from hottopic.cluster.peaks.detection import check_granularity, find_topics
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.vectorize.presence import weigh_presence
from hottopic.window import Window


def cluster_window(window: Window, vectors: csr_array, options: Options) -> Clustering:
    return Clustering(find_topics(vectors, window.hours, window.novelty, options.granularity))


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
    """`Peaks` is loaded when it is asked for, since importing scikit-learn takes longer than most days."""
    if name != "Peaks":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.estimator:Peaks")
