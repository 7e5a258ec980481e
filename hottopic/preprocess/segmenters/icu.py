"""Thai, Lao, Khmer and Burmese words, by the dictionaries of ICU (International Components for Unicode)."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from itertools import product
from pathlib import Path

import numpy as np
from icu4py.breakers import WordBreaker

from hottopic.preprocess.languages import Language
from hottopic.preprocess.segmenters.joining import Pair, join_pieces
from hottopic.preprocess.sequences import Days, Sequences

LONGEST_WORD = 20  # letters and marks
LONGEST_COMPOUND = 4  # pieces
BOUND_SHARE = 0.6  # of each piece's uses
_STRETCHED = re.compile(r"(.)\1{2,}$")  # a last letter that is drawn out for emphasis


def cut(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return the words of each run. ICU cuts compounds and names into pieces, which are joined again."""
    # One call for all runs, since each call builds a new breaker. ๆ only says to repeat the word before it.
    text = " ".join(WordBreaker("\n".join(runs).replace("ๆ", " ๆ "), language.code))
    rows = (line.split() for line in text.split("\n")[: len(runs)])
    if language.code == "th":
        compounds = _list_thai_words(language)
        rows = (list(_join_compounds(row, compounds, language.function_words)) for row in rows)
    return join_pieces(
        Sequences.from_rows(rows).part_days(days), _is_one_word, language.function_words, LONGEST_WORD
    )


def find_words(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return the words of each run, but not the pairs of function words that ICU takes for one word."""
    pairs = _pair_function_words(language)
    words = cut([_STRETCHED.sub(r"\1", run) for run in runs], days, language)
    return words.filter(np.array([word not in pairs for word in words.words.to_pylist()], bool)[words.tokens])


@cache
def _pair_function_words(language: Language) -> frozenset[str]:
    return frozenset(first + second for first, second in product(language.function_words, repeat=2))


@cache
def _list_thai_words(thai: Language) -> frozenset[str]:
    """ICU has "earthquake" only as sheet, soil and shake. PyThaiNLP's word list has such compounds whole."""
    # Importing the package would take ten times as long, and make a folder in the user's home.
    listed = distribution("pythainlp").locate_file("pythainlp/corpus/words_th.txt")
    return thai.function_words.union(Path(str(listed)).read_text(encoding="utf-8-sig").splitlines())


def _join_compounds(
    pieces: list[str], words: frozenset[str], function_words: frozenset[str]
) -> Iterator[str]:
    """Yield the longest listed word at each place. A function word begins none but another function word."""
    start = 0
    while start < len(pieces):
        listed = function_words if pieces[start] in function_words else words
        sizes = range(LONGEST_COMPOUND, 1, -1)
        size = next((size for size in sizes if "".join(pieces[start : start + size]) in listed), 1)
        yield "".join(pieces[start : start + size])
        start += size


def _is_one_word(pair: Pair) -> bool:
    return min(pair.left_share, pair.right_share) >= BOUND_SHARE
