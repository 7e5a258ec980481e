"""Mending the words that a dictionary lacks, from how the day's posts use their pieces."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import pair_keys
from hottopic.preprocess.sequences import Sequences, list_places

FEWEST_RUNS = 3  # different runs of letters that must have two pieces side by side


class Pair(NamedTuple):
    """Two pieces that stand side by side, each with the share of its uses in which they do."""

    left: str
    right: str
    left_share: float
    right_share: float


def join_pieces(
    pieces: Sequences, is_one_word: Callable[[Pair], bool], stop_words: frozenset[str], longest: int
) -> Sequences:
    """Join neighbouring pieces that belong together.

    Parameters
    ----------
    pieces : a row for each different run of letters.
    is_one_word : judges each pair that FEWEST_RUNS have.
    stop_words : are never joined.
    longest : pieces that would give a longer word are a phrase, and are left apart.
    """
    words, times = pieces.words.to_pylist(), pieces.count_words().tolist()
    places = find_neighbouring(pieces, np.array([word not in stop_words for word in words], bool))
    pairs = pa.array(pair_keys(pieces.tokens[places], pieces.tokens[places + 1])).dictionary_encode()
    keys, pair_of_place = pairs.dictionary.to_numpy(), pairs.indices.to_numpy()
    together = np.bincount(pair_of_place)
    is_joined = together >= FEWEST_RUNS
    is_joined[is_joined] = [
        is_one_word(Pair(words[left], words[right], count / times[left], count / times[right]))
        for left, right, count in np.column_stack([keys >> 32, keys & 0xFFFFFFFF, together])[
            is_joined
        ].tolist()
    ]
    return join_chains(pieces, places[is_joined[pair_of_place]], longest=longest)


def find_neighbouring(pieces: Sequences, is_wanted: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Return the places at which a wanted word is followed by another in the same row."""
    is_used = is_wanted[pieces.tokens]
    is_first = is_used & np.roll(is_used, -1)
    is_first[pieces.offsets[1:][pieces.lengths > 0] - 1] = False
    return np.flatnonzero(is_first)


def join_chains(
    pieces: Sequences,
    joints: NDArray[np.intp],
    longest: float = np.inf,
    cut: Callable[[pa.Array], Sequences] = Sequences.from_strings,
) -> Sequences:
    """Join the token at each of the `joints` to the next, so that a chain of them becomes one string.

    A chain of more than `longest` characters is left alone. `cut` gives the words of each other one.
    """
    if not len(joints):
        return pieces
    firsts = joints[np.diff(joints, prepend=-2) > 1]
    lengths = joints[np.diff(joints, append=len(pieces.tokens) + 2) > 1] + 2 - firsts
    links = pieces.words.take(pieces.tokens[list_places(firsts, lengths)])
    chains = pa.ListArray.from_arrays(np.append(0, lengths.cumsum()).astype(np.int32), links)
    strings = pc.binary_join(chains, pa.scalar("", links.type))
    is_short = pc.utf8_length(strings).to_numpy() <= longest
    firsts, lengths = firsts[is_short], lengths[is_short]
    joined = Sequences.from_strings(strings.filter(is_short), pieces.days[pieces.tokens[firsts]])

    tokens, is_kept = pieces.tokens.copy(), np.ones(len(pieces.tokens), bool)
    tokens[firsts] = len(pieces.words) + joined.tokens
    is_kept[list_places(firsts + 1, lengths - 1)] = False
    parts = Sequences.stack([Sequences.from_strings(pieces.words), cut(joined.words)])
    shortened = Sequences(pieces.offsets, tokens, pieces.words, pieces.days).filter(is_kept)
    return shortened.expand(parts.part_days(np.append(pieces.days, joined.days)))
