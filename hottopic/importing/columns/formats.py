"""The descriptions in formats.toml, and which of them fits a set of names."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import Any

from hottopic.platforms import find_platform

BEIJING = "+08:00"


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    signature: list[re.Pattern[str]]
    paths: dict[str, list[str]]
    platform: str | None = None
    timezone: str | None = None  # of times that name no zone
    has_own_ids: bool = True
    has_escaped_newlines: bool = False


def _parse_format(description: dict[str, Any]) -> Format:
    signature = [re.compile(pattern) for pattern in description.pop("signature")]
    paths = {field: paths for field, paths in description.items() if isinstance(paths, list)}
    settings = {key: value for key, value in description.items() if key not in paths}
    settings.setdefault("timezone", find_platform(settings.get("platform")).timezone)
    return Format(signature=signature, paths=paths, **settings)


_DESCRIPTIONS = tomllib.loads(files("hottopic.importing").joinpath("formats.toml").read_text("utf-8"))
FORMATS = [_parse_format(description) for description in _DESCRIPTIONS["formats"]]
USUAL_NAMES = {field: [re.compile(name) for name in names] for field, names in _DESCRIPTIONS["names"].items()}


@lru_cache(maxsize=10_000)
def simplify(name: str) -> str:
    """Drop case, punctuation and a remark in brackets: "Created At (UTC)" is "createdat"."""
    return re.sub(r"(?<=.)\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def recognise(names: Iterable[str]) -> Format:
    spellings = {spelling for name in names for spelling in (name, simplify(name))}
    return next(
        candidate
        for candidate in FORMATS
        if all(any(map(pattern.fullmatch, spellings)) for pattern in candidate.signature)
    )
