"""The sampled posts, each joined to those that are nearest in meaning and words together."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import add_rows, list_members, replace_values, scale_rows
from hottopic.meaning import constants

Vectors = NDArray[np.float32]

ROWS_PER_BLOCK = 500
# Unit vectors on this grid have products and sums that 32 bits hold exactly. A matrix product then has one
# result in any order of addition, so topics do not depend on the number of threads.
GRID = 2**11


class Graph:
    """A nearest-neighbour graph, from each post's vector and a matrix of posts by the words that they have.

    Attributes
    ----------
    uncentred : array of shape (posts, dimensions)
        The given vectors, with a length of 1.
    vectors : array of shape (posts, dimensions)
        Less their mean, and of length 1. The mean is what all posts share, such as the brand that they
        address. Without it, the cosines of different models and collections are on one scale.
    word_weights, words : sparse arrays of shape (posts, words)
        How telling each word of a post is, and the same in rows of length 1.
    neighbours : array of shape (posts, neighbours)
        The nearest first.
    edges : sparse array of shape (posts, posts)
        1 where either post is a neighbour of the other.
    """

    def __init__(self, vectors: Vectors, presence: csr_array) -> None:
        self.uncentred = scale_vectors(vectors)
        self.vectors = scale_vectors(self.uncentred - self.uncentred.mean(axis=0))
        self.word_weights = _weigh_words(presence, self.vectors)
        self.words = scale_rows(self.word_weights)
        self.neighbours = find_neighbours(self.uncentred, self.words)
        self.edges = list_edges(self.neighbours)

    def add_vectors(self, labels: Labels) -> Vectors:
        return add_vectors(self.vectors, labels)

    def average_words(self, labels: Labels) -> csr_array:
        """Return each group's words, in rows of length 1."""
        return scale_rows(add_rows(self.words, labels))

    def measure_cohesion(self, labels: Labels, prior: int = 0) -> NDArray[np.floating]:
        """Return the mean cosine between two posts of each group."""
        return measure_cohesion(np.square(self.add_vectors(labels)).sum(axis=1), count_members(labels), prior)

    def measure_separation(self, labels: Labels) -> NDArray[np.floating]:
        """Return for each group the share of its posts' close neighbours that are in it too."""
        close = self.neighbours[:, : constants.CLOSE_NEIGHBOURS]
        # A post in a group of three can have only two neighbours there, so only its nearest two count.
        counted = np.minimum(np.bincount(labels + 1)[labels + 1] - 1, close.shape[1])
        is_inside = (labels[close] == labels[:, None]) & (np.arange(close.shape[1]) < counted[:, None])
        inside, total = (np.bincount(labels + 1, each)[1:] for each in (is_inside.sum(axis=1), counted))
        return inside / (total + constants.SEPARATION_PRIOR)


def list_edges(neighbours: NDArray[np.intp]) -> csr_array:
    """Return posts x posts: 1 where either is a neighbour of the other."""
    posts, count = neighbours.shape
    parts = np.ones(posts * count, np.float32), neighbours.ravel(), np.arange(posts + 1) * count
    directed = csr_array(parts, (posts, posts))
    return directed.maximum(directed.T)


def add_vectors(vectors: Vectors, labels: NDArray[np.integer]) -> Vectors:
    """Return the sum of each group's vectors."""
    return list_members(labels) @ vectors


def scale_vectors(vectors: Vectors) -> Vectors:
    """Give every row that is not zero a length of 1, to the nearest step of GRID."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-30)
    return (np.rint(vectors / lengths * GRID) / GRID).astype(np.float32)


def measure_cohesion(
    squares: NDArray[np.floating], sizes: NDArray[np.integer], prior: int = 0
) -> NDArray[np.floating]:
    """Return the mean cosine in each group of unit vectors, given the squared length of their sum.

    That square is their number plus the cosines of all ordered pairs. `prior` more pairs count as 0.
    """
    return (squares - sizes) / np.maximum(sizes * (sizes - 1) + prior, 1)


def _weigh_words(presence: csr_array, vectors: Vectors) -> csr_array:
    """Weigh a word by the cohesion of its posts, which is high for "luggage" and near 0 for "really"."""
    uses = np.bincount(presence.indices, minlength=presence.shape[1])
    cohesion = measure_cohesion(np.square(presence.T @ vectors).sum(axis=1), uses, prior=2)
    return replace_values(presence, np.sqrt(cohesion.clip(min=constants.MIN_WORD_COHESION))[presence.indices])


def find_neighbours(vectors: Vectors, words: csr_array) -> NDArray[np.intp]:
    """Compare all pairs, a block at a time. The size of the sample bounds the cost."""
    least = min(constants.MIN_NEIGHBOURS, len(vectors) // 3)
    count = np.clip(len(vectors) // constants.POSTS_PER_NEIGHBOUR, least, constants.NEIGHBOURS)
    # Under some models all cosines lie between 0.7 and 1, so they are stretched to the range of the words'.
    spread = max(1 - np.square(vectors.mean(axis=0)).sum(), 1e-3)
    by_word, blocks = words.T.tocsr(), []
    for first in range(0, len(vectors), ROWS_PER_BLOCK):
        rows = slice(first, first + ROWS_PER_BLOCK)
        scores = (1 - constants.WORD_SHARE) / spread * (vectors[rows] @ vectors.T)
        scores += constants.WORD_SHARE * (words[rows] @ by_word).toarray()
        np.fill_diagonal(scores[:, rows], -np.inf)
        nearest = np.sort(np.argpartition(-scores, count - 1)[:, :count])
        order = np.argsort(-np.take_along_axis(scores, nearest, 1), kind="stable")
        blocks.append(np.take_along_axis(nearest, order, 1))
    return np.vstack(blocks)
