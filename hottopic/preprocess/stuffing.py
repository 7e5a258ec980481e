"""Rows of mentions and hashtags, which are there to reach people and do not say what a post is about."""

from functools import partial

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.threads import map_in_threads
from hottopic.preprocess.sequences import Sequences

LONG_ROW = 4  # mentions or hashtags with no word between them
STUFFED_SHARE = 0.75  # of its uses, above which a handle or a hashtag belongs to such rows


def drop_stuffing(posts: Sequences) -> Sequences:
    """In long rows of mentions or of hashtags, drop those that people seldom use outside such rows."""
    is_kept = np.ones(len(posts.tokens), bool)
    for places in map_in_threads(partial(_find_stuffing, posts), "@#", values=len(posts.tokens)):
        is_kept[places] = False
    return posts.filter(is_kept)


def _find_stuffing(posts: Sequences, sign: str) -> NDArray[np.intp]:
    places, row_lengths = _find_rows_of(sign, posts)
    is_stuffed = row_lengths >= LONG_ROW
    used, use = np.unique(posts.tokens[places], return_inverse=True)
    names = Sequences.from_strings(pc.utf8_lower(posts.words.take(used)), posts.days[used]).tokens[use]
    is_mostly_stuffed = np.bincount(names, is_stuffed) > STUFFED_SHARE * np.bincount(names)
    stuffing: NDArray[np.intp] = places[is_stuffed & is_mostly_stuffed[names]]
    return stuffing


def _find_rows_of(sign: str, posts: Sequences) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the places of the tokens that begin with a sign, and the length of the row that each is in."""
    places = posts.find_uses(pc.starts_with(posts.words, sign).to_numpy(False))
    is_first = (np.diff(places, prepend=-2) > 1) | (places == posts.offsets[posts.find_rows(places)])
    rows = is_first.cumsum()
    return places, np.bincount(rows)[rows]
