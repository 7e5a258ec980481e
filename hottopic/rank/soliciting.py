"""Recognising giveaways and advertisements by the phrases in soliciting.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def find_soliciting(texts: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Tell which texts make an offer and ask the reader to act on it."""
    is_soliciting = _search(texts, "offer")
    offers = np.flatnonzero(is_soliciting)
    is_soliciting[offers] = _search(texts.take(offers), "call")
    return is_soliciting


def _search(texts: pa.ChunkedArray, kind: str) -> NDArray[np.bool_]:
    # Arrow compiles a pattern anew for each chunk.
    is_found = pc.match_substring_regex(texts.combine_chunks(), _read_pattern(kind), ignore_case=True)
    return np.array(is_found.fill_null(False), bool)


@cache
def _read_pattern(kind: str) -> str:
    """Return a pattern for every language's phrases of one kind. An outright phrase is of both kinds."""
    languages = tomllib.loads((files(__package__) / "soliciting.toml").read_text("utf-8"))
    return "|".join(
        phrase for phrases in languages.values() for phrase in phrases["outright"] + phrases.get(kind, [])
    )
