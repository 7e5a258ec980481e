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
    """A window's clusters, numbered from 0. Every array has a row per post."""

    labels: NDArray[np.int32]  # -1 for a post in no cluster
    memberships: csr_array | None = None  # posts x clusters, float32, from fuzzy methods
    rho: NDArray[np.float64] | None = None  # the decision graph, from density peak methods
    delta: NDArray[np.float64] | None = None
    sides: NDArray[np.int32] | None = None  # each within one cluster, numbered across all; -1 for none


@dataclass(frozen=True)
class Method:
    """How a window's terms become ranked clusters."""

    vectorize: Callable[[Window], csr_array]  # posts x vocabulary, float32, rows of length 1 or empty
    cluster: Callable[[Window, csr_array, Options], Clustering]
    rank_by: Literal["heat", "posts", "influence"]
    check: Callable[[int, Options], None]  # refuses a number of posts or options, before any work
    reads_history: bool = False  # in `vectorize` or `cluster`; if not, changes to it do not rerun them
    reads_engagement: bool = False  # in `cluster`; if not, new engagement counts do not rerun it
