"""Rho and delta of density peak clustering, exactly and with no n x n matrix.

Rho is a post's density, and delta its distance to the nearest denser post; a centre is high in both.
Distance is 1 - cosine. Posts that share no term are at distance 1, so only the other pairs are visited, a
block at a time. Equation numbers are those of the MDPC paper.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_non_negative

from hottopic.matrices.arrays import Floats

Kernel = Callable[[Floats], Floats]

BLOCK_PAIRS = 4_000_000
ROUNDING = 1e-12  # a distance below this is between copies


def prepare_vectors(vectors: ArrayLike) -> csr_array:
    """Return sparse rows of length 1, and refuse negative values."""
    scaled = csr_array(normalize(csr_array(vectors, dtype=np.float64)))
    check_non_negative(scaled, "density peak clustering")
    return scaled


def visit_close_pairs(vectors: csr_array) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], Floats]]:
    """Yield (later post, earlier post, distance) once for each pair that shares a term."""
    posts = vectors.shape[0]
    block = max(1, BLOCK_PAIRS // posts)
    for start in range(0, posts, block):
        cosines = (vectors[start:] @ vectors[start : start + block].T).tocoo()
        below = cosines.row > cosines.col
        distances = 1 - cosines.data[below]
        distances[distances < ROUNDING] = 0
        yield start + cosines.row[below], start + cosines.col[below], distances


def find_cutoff(vectors: csr_array) -> float:
    """Return the mean of the largest and the smallest distance (eq. 18)."""
    posts = vectors.shape[0]
    smallest, largest, pairs = 1.0, 0.0, 0
    for _, _, distances in visit_close_pairs(vectors):
        smallest, largest = distances.min(initial=smallest), distances.max(initial=largest)
        pairs += len(distances)
    if pairs < posts * (posts - 1) // 2:
        largest = 1.0
    return max(float(smallest + largest) / 2, ROUNDING)


def cutoff_kernel(distances: Floats, cutoff: float) -> Floats:
    """Eq. 3."""
    return (distances < cutoff).astype(np.float64)


def gaussian_kernel(distances: Floats, cutoff: float) -> Floats:
    """Eq. 17, with the exponential that the printed equation lacks."""
    return np.exp(-((distances / cutoff) ** 2))


def measure_lone_rho(posts: int, kernel: Kernel) -> float:
    """Return the density of a post that shares no term with any other."""
    return (posts - 1) * kernel(np.ones(1)).item()


def measure_rho(vectors: csr_array, kernel: Kernel) -> Floats:
    """Return the sum of the kernel over each post's distances to all others."""
    posts = vectors.shape[0]
    rho = np.full(posts, measure_lone_rho(posts, kernel))
    for later, earlier, distances in visit_close_pairs(vectors):
        gains = kernel(distances) - kernel(np.ones(1))
        rho += np.bincount(later, gains, posts) + np.bincount(earlier, gains, posts)
    return rho


def measure_delta(vectors: csr_array, rho: Floats) -> Floats:
    """Return the distance to the nearest denser post, and for the densest to the farthest post (eq. 4).

    Of two equally dense posts the earlier counts as denser; otherwise every copy of a text would be a peak.
    """
    # Rounded, so that the order in which a sum was taken does not decide between copies.
    densest_first = np.argsort(-rho.round(8), kind="stable")
    delta = np.ones(len(rho))
    for later, _, distances in visit_close_pairs(vectors[densest_first]):
        np.minimum.at(delta, densest_first[later], distances)
    densest = densest_first[:1]
    delta[densest] = max(1 - (vectors @ vectors[densest].T).min(), 0)
    return delta


def count_peaks(vectors: csr_array) -> int:
    """Count the posts, by MDPC, with delta beyond the cut-off and rho x delta above an isolated post's."""
    cutoff = find_cutoff(vectors)
    kernel = partial(gaussian_kernel, cutoff=cutoff)
    rho = measure_rho(vectors, kernel)
    delta = measure_delta(vectors, rho)
    return int(((delta > cutoff) & (rho * delta > measure_lone_rho(len(rho), kernel))).sum())
