"""Thai, Lao, Khmer and Burmese words, by the dictionaries of ICU (International Components for Unicode)."""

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

    def is_one_word(pair: Pair) -> bool:
        is_bound = min(pair.left_share, pair.right_share) >= BOUND_SHARE
        return is_bound and language.function_words.isdisjoint((pair.left, pair.right))

    return join_pieces(rows, is_one_word, LONGEST_WORD)


find_words = cut
