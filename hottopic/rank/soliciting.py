"""Recognising giveaways and advertisements by the phrases in soliciting.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def find_soliciting(texts: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Tell which texts make an offer and ask the reader to act on it, or make several offers."""
    phrases = _read_phrases()
    column = texts.combine_chunks()  # Arrow would compile each pattern anew for each chunk
    is_soliciting = _search(column, phrases["outright"] + phrases["offer"])
    rows = np.flatnonzero(is_soliciting)
    if len(rows):
        suspects = column.take(rows)
        offers = np.sum([_search(suspects, [offer]) for offer in phrases["offer"]], axis=0)
        is_soliciting[rows] = (offers >= 2) | _search(suspects, phrases["outright"] + phrases["call"])
    return is_soliciting


def _search(texts: pa.Array, phrases: list[str]) -> NDArray[np.bool_]:
    return np.array(
        pc.match_substring_regex(texts, "(?s)" + "|".join(phrases), ignore_case=True).fill_null(False), bool
    )


@cache
def _read_phrases() -> dict[str, list[str]]:
    """Return the phrases of each kind, in all languages."""
    languages = tomllib.loads((files(__package__) / "soliciting.toml").read_text("utf-8"))
    return {
        kind: [phrase for language in languages.values() for phrase in language.get(kind, [])]
        for kind in ("outright", "offer", "call")
    }
