"""Vectors that the user has made, in the place of a model."""

import numpy as np
from numpy.typing import NDArray

from hottopic.errors import HottopicError
from hottopic.meaning.embedding import Embed

READY_MADE = "(ready-made)"  # stands for the model in `Options`. No user can write it as a name.
VECTOR_ROW = "vector_row"  # a column of the posts


def look_up_vectors(given: object, is_post: NDArray[np.bool_]) -> Embed:
    """Check the user's vectors, and return a function that finds them by the posts' column VECTOR_ROW.

    Parameters
    ----------
    given : an array, a DataFrame, or a list or Series of vectors
        A row for each row of the input.
    is_post : array of shape (rows,)
        Which of those rows are posts. VECTOR_ROW counts only these.
    """
    try:
        vectors = np.asarray(given)  # of objects, from a Series of vectors
        vectors = np.asarray(vectors.tolist() if vectors.dtype == object else vectors, np.float32)
    except (TypeError, ValueError):
        vectors = np.empty(0, np.float32)
    if vectors.ndim != 2 or vectors.shape[1] < 2:
        raise HottopicError("embeddings: give a model's name or folder, or a 2D array of numbers.")
    if len(vectors) != len(is_post):
        raise HottopicError(f"embeddings: there are {len(vectors):,} vectors for {len(is_post):,} posts.")
    if (is_bad := is_post & ~(np.isfinite(vectors).all(axis=1) & vectors.any(axis=1))).any():
        raise HottopicError(
            f"embeddings: row {is_bad.argmax()} is all zeros, or has a value that is missing."
        )
    rows = np.flatnonzero(is_post)
    return lambda model, posts: vectors[rows[posts[VECTOR_ROW].to_numpy()]]
