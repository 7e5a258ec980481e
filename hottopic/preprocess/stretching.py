"""Words that people draw out for effect: "gooood" is "good", and "goooal" is "goal"."""

import re
from collections.abc import Mapping, Set
from itertools import product

STRETCH = re.compile(r"([^\W\d])\1{2,}")
MOST_STRETCHES = 4  # in one word. Each doubles the spellings to try.
_ROMAN_NUMERAL = re.compile("(?:ww)?[lxv]*iii|l?xxx[ivx]*")


def unstretch(word: str, known: Set[str], times_used: Mapping[str, int]) -> str:
    """Return the word that a lower-case word with three of a letter in a row stands for.

    Each such row may stand for one letter or for two. A `known` spelling is preferred, then the one used most
    today. Failing both, exactly three letters are taken as meant, as in "IEEE" and "Schifffahrt".
    """
    parts = STRETCH.split(word)
    fixed, letters = parts[::2], parts[1::2]
    if len(word) <= 3 or _ROMAN_NUMERAL.fullmatch(word):
        return word
    single = "".join(parts)
    if len(letters) > MOST_STRETCHES:
        return single
    spellings = [
        "".join(before + row for before, row in zip(fixed, (*rows, ""), strict=True))
        for rows in product(*((letter * 2, letter) for letter in letters))
    ]
    for spelling in spellings:
        if spelling in known:
            return spelling
    may_be_meant = len(word) - len(single) == 2
    choices = [*spellings, word] if may_be_meant else [single, *spellings]
    return max(choices, key=lambda spelling: times_used.get(spelling, 0))
