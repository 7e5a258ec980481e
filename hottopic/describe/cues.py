"""The word lists of cues.toml."""

import tomllib
from functools import cache
from importlib.resources import files

import pyarrow as pa


@cache
def list_cues(kind: str) -> pa.Array:
    """Return the lower-case words of one list, by its key in cues.toml."""
    return pa.array(_read_lists()[kind].split())


@cache
def _read_lists() -> dict[str, str]:
    return tomllib.loads((files("hottopic.describe") / "cues.toml").read_text(encoding="utf-8"))
