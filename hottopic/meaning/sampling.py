"""Which posts of a window are embedded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pandas.util import hash_array

from hottopic.matrices.rows import find_originals
from hottopic.meaning import constants
from hottopic.window import Window


@dataclass(frozen=True)
class Sample:
    rows: NDArray[np.intp]  # in the window: the first post of each sampled wording
    places: NDArray[np.intp]  # for every post, where its wording stands in `rows`, or -1
    wordings: NDArray[np.intp]  # the first post of every wording, sampled or not


def draw_sample(window: Window) -> Sample:
    """Take every distinct wording or, of more than MAX_SAMPLE, those whose texts have the lowest hashes.

    A hash, unlike a random draw, chooses mostly the same posts again when the day has grown, so their stored
    vectors are used. Posts with no words, which include the muted ones, are never taken.
    """
    is_content = ~window.is_mention
    originals = find_originals(window.presence, is_content)
    has_words = window.presence @ is_content.astype(np.float32) > 0
    rows = wordings = np.flatnonzero((originals == np.arange(len(originals))) & has_words)
    if len(rows) > constants.MAX_SAMPLE:
        hashes = hash_array(window.posts["text"].take(rows).to_numpy(), categorize=False)
        rows = np.sort(rows[np.argsort(hashes, kind="stable")[: constants.MAX_SAMPLE]])
    places = np.full(len(originals), -1)
    places[rows] = np.arange(len(rows))
    return Sample(rows, places[originals], wordings)
