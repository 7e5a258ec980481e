"""Chinese words, by jieba's dictionary and the day's own names."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, groupby, pairwise

import rjieba

from hottopic.preprocess.languages import Language
from hottopic.preprocess.segmenters.joining import Pair, join_pieces

SHORTEST_NAME, LONGEST_NAME = 3, 5  # characters
# Shares of a piece's uses in which it has a certain neighbour.
ALWAYS, MOSTLY, SOMETIMES = 0.9, 0.5, 0.05
RARE_WORD = 20  # its count in the dictionary: 热巴 has 4, and 疫苗 (vaccine) has 373


def cut(runs: list[str], language: Language) -> list[list[str]]:
    """Return the words of each run, in the characters in which they were written."""
    simplified = language.fold(runs)  # the dictionary has only Simplified characters
    # What the dictionary lacks comes back as single characters. The day's other posts show which of these
    # form a name. Only the rest are left to jieba's statistical model, which often takes in a neighbour.
    rows = [rjieba.cut(run, False) for run in simplified]
    for is_one_word in (_begins_name, _ends_name):
        rows = join_pieces(rows, is_one_word, language.function_words, LONGEST_NAME)
    guess_words = cache(rjieba.cut)

    def mend(pieces: list[str]) -> Iterator[str]:
        for length, alike in groupby(pieces, len):
            stretch = list(alike)
            yield from guess_words("".join(stretch)) if length == 1 else stretch

    rows = _free_names([list(mend(pieces)) for pieces in rows])
    for place, (run, folded) in enumerate(zip(runs, simplified, strict=True)):
        if run != folded and len(run) == len(folded):
            edges = accumulate(map(len, rows[place]), initial=0)
            rows[place] = [run[start:end] for start, end in pairwise(edges)]
    return rows


def find_words(runs: list[str], language: Language) -> list[list[str]]:
    """Return the words of each run, with a short name written out: 热巴 as 迪丽热巴."""
    rows = cut(runs, language)
    times = Counter(chain.from_iterable(rows))
    full_names = {
        piece: word
        for word in times
        if len(word) > 2 and not rjieba.has_word(word)
        for piece in rjieba.cut(word, False)
        if len(piece) > 1 and _is_rare(piece) and 0 < times[piece] <= times[word]
    }
    # A stray kana in a Chinese post is an ornament.
    return [[full_names.get(word, word) for word in row if not "ぁ" <= word < "\u3100"] for row in rows]


def _free_names(rows: list[list[str]]) -> list[list[str]]:
    """Part a learned name from a neighbour that it has taken in, if it is used as often alone: 柯文哲|遭."""
    times = Counter(chain.from_iterable(rows))
    learned = {word for word in times if len(word) >= SHORTEST_NAME and not rjieba.has_word(word)}
    parts = {
        word: (word[:edge], word[edge:])
        for word in learned
        for edge in range(1, len(word))
        if any(part in learned and times[part] >= times[word] for part in (word[:edge], word[edge:]))
    }
    return [[part for word in row for part in parts.get(word, (word,))] for row in rows] if parts else rows


def _begins_name(pair: Pair) -> bool:
    """Join two characters, as 新 and 冠, or a character and a rare word, as 丽 and 热巴."""
    lesser, greater = sorted((pair.left_share, pair.right_share))
    shorter, longer = sorted((pair.left, pair.right), key=len)
    if len(longer) == 1:
        return greater >= MOSTLY and lesser >= SOMETIMES
    return len(shorter) == 1 and lesser >= MOSTLY and _is_rare(longer)


def _ends_name(pair: Pair) -> bool:
    """Join the start of a name and the character that nearly always follows it, however common that is."""
    is_unfinished = len(pair.left) == 2 and pair.left_share >= ALWAYS and not rjieba.has_word(pair.left)
    return is_unfinished and len(pair.right) == 1


def _is_rare(word: str) -> bool:
    return bool(rjieba.suggest_freq(word) <= RARE_WORD)
