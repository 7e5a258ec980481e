"""Chinese words, by jieba's dictionary and the day's own names."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate, groupby, pairwise

import rjieba

from hottopic.preprocess.languages import Language
from hottopic.preprocess.segmenters.joining import Pair, join_pieces

LONGEST_NAME = 5  # characters
BOUND_SHARE = 0.5  # a piece is bound to a neighbour that it has in this share of its uses
LOOSE_SHARE = 0.05  # of a common character's uses, as 新 in 新冠


def cut(runs: list[str], language: Language) -> list[list[str]]:
    """Return the words of each run, in the characters in which they were written."""
    simplified = language.fold(runs)  # the dictionary has only Simplified characters
    # What the dictionary lacks comes back as single characters. The day's other posts show which of these
    # form a name. Only the rest are left to jieba's statistical model, which often takes in a neighbour.
    rows = [rjieba.cut(run, False) for run in simplified]
    rows = join_pieces(rows, partial(_is_one_word, stop_words=language.function_words), LONGEST_NAME)
    guess_words = cache(rjieba.cut)

    def mend(pieces: list[str]) -> Iterator[str]:
        for length, alike in groupby(pieces, len):
            stretch = list(alike)
            yield from guess_words("".join(stretch)) if length == 1 else stretch

    rows = [list(mend(pieces)) for pieces in rows]
    for place, (run, folded) in enumerate(zip(runs, simplified, strict=True)):
        if run != folded and len(run) == len(folded):
            edges = accumulate(map(len, rows[place]), initial=0)
            rows[place] = [run[start:end] for start, end in pairwise(edges)]
    return rows


find_words = cut


def _is_one_word(pair: Pair, stop_words: frozenset[str]) -> bool:
    lesser, greater = sorted((pair.left_share, pair.right_share))
    if pair.left in stop_words or pair.right in stop_words or min(len(pair.left), len(pair.right)) > 1:
        return False
    if len(pair.left) == len(pair.right):
        return greater >= BOUND_SHARE and lesser >= LOOSE_SHARE
    return lesser >= BOUND_SHARE
