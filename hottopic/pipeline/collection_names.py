"""Telling the name of a new collection from a slip in typing that of another."""

import re
from collections.abc import Iterable

SHORTEST_WITH_SLIPS = 5  # shorter names differ by a letter on purpose, as iran and iraq do


def find_meant_name(typed: str, known: Iterable[str]) -> str | None:
    """Return the known name of which `typed` is evidently a misspelling.

    That is one with other capitals or separators, with two letters swapped, or with a letter more or less
    inside a word. Another letter, digit or ending makes another name: news-en and news-es, brand and brands.
    """
    return next((name for name in known if _is_slip(_fold(typed), _fold(name))), None)


def _fold(name: str) -> str:
    return re.sub(r"[-_. ]+", " ", name.casefold()).strip()


def _is_slip(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return one == other or shorter in _misspell(longer)


def _misspell(name: str) -> Iterable[str]:
    for word in re.finditer(rf"[^\W\d]{{{SHORTEST_WITH_SLIPS},}}", name):
        for place in range(word.start() + 1, word.end()):
            yield name[: place - 1] + name[place] + name[place - 1] + name[place + 1 :]
            if place < word.end() - 1:
                yield name[:place] + name[place + 1 :]
