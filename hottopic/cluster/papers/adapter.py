"""Turning an estimator into a `Method` that the pipeline can run."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.utils.validation import has_fit_parameter

from hottopic.cluster.method import Clustering, Method
from hottopic.cluster.papers.estimator import TopicEstimator
from hottopic.cluster.papers.parameters import Range, check_parameters
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.matrices.arrays import Floats
from hottopic.posts import COUNTS
from hottopic.rank.influence import measure_influence
from hottopic.vectorize.tfidf import select_words, weigh_tfidf
from hottopic.window import Window

MEMBERSHIP_FLOOR = 0.1  # a post's other topics are stored from here up
WEIGHTS = {f"{count}_weight": count for count in COUNTS}
# The parameters that the adapter applies itself, before the estimator runs.
RANGES = {"min_words": Range(0, 1_000, is_whole=True)} | dict.fromkeys(WEIGHTS, Range(0, 1))


def make_method(
    estimator: type[TopicEstimator], rank_by: Literal["posts", "influence"], max_posts: int
) -> Method:
    """Return a method that clusters TF-IDF vectors with the estimator, and takes its arguments by `--set`.

    Parameters
    ----------
    estimator : type
        A subclass of `TopicEstimator`. If its `fit` takes `influence`, it is given each post's.
    rank_by : {"posts", "influence"}
        The measure that orders its topics.
    max_posts : int
        A window with more posts is refused before any work.
    """
    adapter = Adapter(estimator, max_posts)
    return Method(
        weigh_tfidf, adapter.cluster, rank_by, adapter.check, reads_engagement=adapter.reads_engagement
    )


@dataclass(frozen=True)
class Adapter:
    """Runs an estimator on a window."""

    estimator: type[TopicEstimator]
    max_posts: int

    @property
    def reads_engagement(self) -> bool:
        return has_fit_parameter(self.estimator(), "influence")

    def check(self, posts: int, options: Options) -> None:
        names = {*self.estimator().get_params(), "min_words", *(WEIGHTS if self.reads_engagement else ())}
        names -= {"n_clusters", "random_state"}
        if unknown := set(options.parameters) - names:
            raise HottopicError(
                f"The method {options.method} has no parameter {min(unknown)!r}. "
                f"It has {', '.join(sorted(names))}."
            )
        check_parameters(options.parameters, self.estimator.ranges | RANGES)
        if (options.topics or 0) > (most := self.estimator.ranges["n_clusters"].highest):
            raise HottopicError(
                f"The method {options.method} finds at most {most} topics, not {options.topics:,}. "
                "The method peaks has no such limit."
            )
        if posts > self.max_posts:
            raise HottopicError(
                f"The method {options.method} takes at most {self.max_posts:,} posts a day, and one day has "
                f"{posts:,}. Use the method peaks."
            )

    def cluster(self, window: Window, vectors: csr_array, options: Options) -> Clustering:
        posts = vectors.shape[0]
        self.check(posts, options)
        parameters = check_parameters(options.parameters, self.estimator.ranges | RANGES)
        is_kept = select_words(window.terms).sum(axis=1) >= max(parameters.pop("min_words", 0), 1)
        labels = np.full(posts, -1, np.int32)
        if not is_kept.any():
            return Clustering(labels)

        weights = {count: parameters.pop(name) for name, count in WEIGHTS.items() if name in parameters}
        extras: dict[str, Any] = {}
        if self.reads_engagement:
            extras["influence"] = measure_influence(window.posts, **weights)[is_kept]
        model = self.estimator().set_params(n_clusters=options.topics, **parameters)
        if "random_state" in model.get_params():
            model.set_params(random_state=options.seed)
        labels[is_kept] = model.fit(vectors[is_kept], **extras).labels_

        if hasattr(model, "memberships_"):
            return Clustering(labels, memberships=keep_memberships(model.memberships_, labels))
        if hasattr(model, "rho_"):
            rho, delta = np.zeros((2, posts))
            rho[is_kept], delta[is_kept] = model.rho_, model.delta_
            return Clustering(labels, rho=rho, delta=delta)
        return Clustering(labels)


def keep_memberships(memberships: Floats, labels: NDArray[np.int32]) -> csr_array:
    """Return posts x clusters from the labelled posts' memberships, without the small ones."""
    labelled = np.flatnonzero(labels >= 0)
    is_kept = memberships >= MEMBERSHIP_FLOOR
    is_kept[np.arange(len(labelled)), labels[labelled]] = True
    rows, clusters = np.nonzero(is_kept)
    shape = (len(labels), memberships.shape[1])
    return csr_array((memberships[is_kept], (labelled[rows], clusters)), shape, dtype=np.float32)
