"""The word lists of cues.toml."""

import tomllib
from pathlib import Path

_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

REFUSALS: list[str] = _WRITTEN["refusals"]
OPENERS = frozenset(_WRITTEN["openers"].split())
AMOUNTS: dict[str, dict[str, str]] = _WRITTEN["amounts"]
