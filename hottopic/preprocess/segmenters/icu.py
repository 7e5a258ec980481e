"""Thai, Lao, Khmer and Burmese words, by the dictionaries of ICU (International Components for Unicode)."""

from itertools import product

from icu4py.breakers import WordBreaker

from hottopic.preprocess.languages import Language
from hottopic.preprocess.segmenters.joining import Pair, join_pieces

LONGEST_WORD = 20  # letters and marks
BOUND_SHARE = 0.6  # of each piece's uses


def cut(runs: list[str], language: Language) -> list[list[str]]:
    """Return the words of each run. ICU cuts compounds and names into pieces, which are joined again."""
    # One call for all runs, since each call builds a new breaker. ๆ only says to repeat the word before it.
    text = " ".join(WordBreaker("\n".join(runs).replace("ๆ", " ๆ "), language.code))
    rows = [line.split() for line in text.split("\n")] if runs else []
    return join_pieces(rows, _is_one_word, language.function_words, LONGEST_WORD)


def find_words(runs: list[str], language: Language) -> list[list[str]]:
    """Return the words of each run, but not the pairs of function words that ICU takes for one word."""
    pairs = {first + second for first, second in product(language.function_words, repeat=2)}
    return [[word for word in row if word not in pairs] for row in cut(runs, language)]


def _is_one_word(pair: Pair) -> bool:
    return min(pair.left_share, pair.right_share) >= BOUND_SHARE
