"""What the estimators of the papers' methods share, and how one becomes a `Method`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import has_fit_parameter, validate_data

from hottopic.cluster.method import Clustering, Method
from hottopic.cluster.papers.count import choose_count
from hottopic.cluster.papers.decision_graph import Floats
from hottopic.cluster.papers.parameters import RANGES, check_parameters
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.posts import COUNTS
from hottopic.rank.influence import measure_influence
from hottopic.vectorize.tfidf import select_words, weigh_tfidf
from hottopic.window import Window

Vectors: TypeAlias = csr_array | Floats

MEMBERSHIP_FLOOR = 0.1  # a post's other topics are stored from here up
WEIGHTS = {f"{count}_weight": count for count in COUNTS}


class TopicEstimator(ClusterMixin, BaseEstimator, ABC):
    """Clusters a row per post into `n_clusters`, or without it into as many as `choose_count` finds."""

    n_clusters: int | None

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        check_parameters(self.get_params())
        vectors = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        if issparse(vectors):
            vectors = csr_array(vectors)
        self.n_clusters_ = choose_count(vectors, self.n_clusters)
        self.labels_ = self._find_labels(vectors)
        return self

    @abstractmethod
    def _find_labels(self, vectors: Vectors) -> NDArray[np.integer]: ...


def make_method(
    estimator: type[TopicEstimator], rank_by: Literal["posts", "influence"], max_posts: int
) -> Method:
    adapter = Adapter(estimator, max_posts)
    return Method(
        weigh_tfidf, adapter.cluster, rank_by, adapter.check, reads_engagement=adapter.reads_engagement
    )


@dataclass(frozen=True)
class Adapter:
    """Runs an estimator on a day."""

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
        check_parameters(options.parameters)
        if (options.topics or 0) > (most := RANGES["n_clusters"].highest):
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
        parameters = check_parameters(options.parameters)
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
    """Spread the labelled posts' memberships over all posts, without the faint ones."""
    labelled = np.flatnonzero(labels >= 0)
    is_kept = memberships >= MEMBERSHIP_FLOOR
    is_kept[np.arange(len(labelled)), labels[labelled]] = True
    rows, clusters = np.nonzero(is_kept)
    shape = (len(labels), memberships.shape[1])
    return csr_array((memberships[is_kept], (labelled[rows], clusters)), shape, dtype=np.float32)
