"""What a clustering method gives the pipeline."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.config.options import Options
from hottopic.window import Window


@dataclass(frozen=True)
class Clustering:
    """A day's clusters, numbered from 0. Every array has a row per post."""

    labels: NDArray[np.int32]  # -1 for a post in no cluster
    memberships: csr_array | None = None  # posts x clusters, float32, from fuzzy methods
    rho: NDArray[np.float64] | None = None  # the decision graph, from density peak methods
    delta: NDArray[np.float64] | None = None
    sides: NDArray[np.int32] | None = None  # parts of clusters, numbered across all of them; -1 for none


@dataclass(frozen=True)
class Method:
    """A way from a day's terms to its ranked clusters."""

    vectorize: Callable[[Window], csr_array]  # posts x vocabulary, float32, rows of length 1 or empty
    cluster: Callable[[Window, csr_array, Options], Clustering]
    rank_by: Literal["heat", "posts", "influence"]
    check: Callable[[int, Options], None]  # refuses a number of posts or options, before any work
    reads_history: bool = False  # in `vectorize` or `cluster`; if not, earlier days never redo them
    reads_engagement: bool = False  # in `cluster`; if not, new counts never redo it
