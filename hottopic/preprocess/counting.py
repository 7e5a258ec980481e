"""The last step of preprocessing: each day's vocabulary, its spellings, and the matrix of posts by terms."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from hottopic.matrices.groups import pair_keys
from hottopic.matrices.threads import run_together
from hottopic.preprocess.sequences import Days, Sequences
from hottopic.preprocess.syllables import pair_syllables
from hottopic.preprocess.terms import Terms

SHOUTED_WEIGHT = 0.6  # of a spelling in capitals, so that "NASA" is shown and "FLOOD" seldom is
TERM = pa.struct([("term", pa.string()), ("spelling", pa.string())])


def count_terms(
    posts: Sequences,
    found: pa.Array,
    times_used: NDArray[np.intp],
    is_syllable: NDArray[np.bool_],
    sizes: list[int],
) -> list[Terms]:
    """Return the terms of each day.

    Parameters
    ----------
    posts : the words of each post, day after day.
    found : a list of TERM for each of those words.
    times_used : how often each word is used.
    is_syllable : whether each word may be half of a longer one.
    sizes : how many posts each day has.
    """
    offsets = found.offsets.to_numpy()
    terms, spellings = found.values.flatten()
    lengths = np.diff(offsets)
    days, times = posts.days.repeat(lengths), times_used.repeat(lengths)
    pairs = None
    if (is_syllable := is_syllable & (lengths > 0)).any():
        pairs = pair_syllables(posts, terms.take(pa.array(offsets[:-1], mask=~is_syllable)))
        terms, days = pa.concat_arrays([terms, pairs.words]), np.append(days, pairs.days)
        spellings = pa.concat_arrays([spellings, pa.repeat("", len(pairs.words))])
        times = np.append(times, pairs.count_words())

    listed = _list_terms(terms, days)
    of_word = Sequences(offsets, listed.tokens[: offsets[-1]], listed.words, listed.days)
    spellings, blocks = run_together(
        lambda: _choose_spellings(spellings, days, listed.tokens, times),
        lambda: posts.share(lambda some: some.expand(of_word).to_matrix()),
        values=len(posts.tokens),
    )
    counts = vstack(blocks, "csr")
    if pairs:
        counts += pairs.expand(listed.slice(offsets[-1], len(listed))).to_matrix()

    rows, columns = np.cumsum([0, *sizes]), np.searchsorted(listed.days, np.arange(len(sizes) + 1))
    return [
        Terms(_cut_block(counts, top, bottom, left, right), listed.words[left:right], spellings[left:right])
        for (top, bottom), (left, right) in zip(
            pairwise(rows.tolist()), pairwise(columns.tolist()), strict=True
        )
    ]


def _list_terms(terms: pa.Array, days: Days) -> Sequences:
    """Return a row for each of the terms, with the distinct ones listed by day and then alphabetically."""
    encoded = Sequences.from_strings(terms, days)
    order = pc.sort_indices(
        pa.table({"day": encoded.days, "term": encoded.words}), [("day", "ascending"), ("term", "ascending")]
    ).to_numpy()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return Sequences(encoded.offsets, places[encoded.tokens], encoded.words.take(order), encoded.days[order])


def _choose_spellings(
    written: pa.Array, days: Days, terms: NDArray[np.int32], times: NDArray[np.intp]
) -> pa.Array:
    """Return the most used spelling of each term. A mention has none, since it is not to be shown."""
    # One spelling may come from several languages, or from many runs of Chinese.
    encoded = Sequences.from_strings(written, days)
    pairs, pair = np.unique(pair_keys(terms, encoded.tokens), return_inverse=True)
    is_shouted = pc.utf8_is_upper(written).to_numpy(False)
    order = np.lexsort((-np.bincount(pair, np.where(is_shouted, SHOUTED_WEIGHT, 1) * times), pairs >> 32))
    best = pairs[order[np.flatnonzero(np.diff(pairs[order] >> 32, prepend=-1))]]
    spellings = encoded.words.take(best & 0xFFFFFFFF)
    return pc.if_else(pc.starts_with(spellings, "@"), "", spellings)


def _cut_block(counts: csr_array, top: int, bottom: int, left: int, right: int) -> csr_array:
    """Return some rows that have values only in these columns, several times faster than slicing does."""
    starts = counts.indptr[top : bottom + 1]
    values = slice(starts[0], starts[-1])
    return csr_array(
        (counts.data[values], counts.indices[values] - left, starts - starts[0]), (bottom - top, right - left)
    )
