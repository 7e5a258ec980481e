"""The descriptions in formats.toml and names.toml, and which format fits a set of column names."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from hottopic.platforms import find_platform


@dataclass(frozen=True, eq=False)
class Format:
    """One entry of formats.toml, where the settings are explained."""

    name: str
    signature: list[str]
    paths: dict[str, list[str]]
    platform: str | None = None
    timezone: str | None = None
    is_day_first: bool = False
    has_own_ids: bool = True
    has_escaped_newlines: bool = False
    mixes_networks: bool = False
    decoys: str | None = None
    other_kinds: str | None = None
    noise: str | None = None


def _parse_format(description: dict[str, Any]) -> Format:
    signature = description["signature"]
    paths = {
        field: paths
        for field, paths in description.items()
        if isinstance(paths, list) and field != "signature"
    }
    settings = {key: value for key, value in description.items() if not isinstance(value, list)}
    settings.setdefault("timezone", find_platform(settings.get("platform")).timezone)
    return Format(signature=signature, paths=paths, **settings)


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files("hottopic.importing").joinpath(name).read_text("utf-8"))


@cache
def list_formats() -> list[Format]:
    return [_parse_format(description) for description in _load("formats.toml")["formats"]]


@cache
def _load_usual_names(is_ascii: bool) -> dict[str, list[re.Pattern[str]]]:
    """Compiling takes longer than reading a small file, so a name in ASCII is spared the other scripts."""
    patterns: dict[str, list[re.Pattern[str]]] = defaultdict(list)
    for section in _load("names.toml").values():
        is_skipped = is_ascii and not any(name.isascii() for names in section.values() for name in names)
        for field, names in section.items():
            patterns[field] += [re.compile("(?!)" if is_skipped else name) for name in names]
    return patterns


@lru_cache(maxsize=10_000)
def rank_name(simple_name: str) -> dict[str, int]:
    """Return the fields of which this is a usual name, each with the name's rank, from 0 for the best."""
    return {
        field: rank
        for field, patterns in _load_usual_names(simple_name.isascii()).items()
        for rank, pattern in reversed(list(enumerate(patterns)))
        if pattern.fullmatch(simple_name)
    }


@lru_cache(maxsize=10_000)
def simplify(name: str) -> str:
    """Drop case, accents, punctuation and a remark in brackets: "Créé (UTC)" is "cree"."""
    unaccented = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return re.sub(r"(?<=.)\(.*\)|[\W_]", "", unicodedata.normalize("NFC", unaccented).casefold())


def recognise(names: Iterable[str]) -> Format:
    spellings = "\n".join({spelling for name in names for spelling in (name, simplify(name))})
    return next(
        candidate
        for candidate in list_formats()
        if all(re.search(f"(?m)^(?:{pattern})$", spellings) for pattern in candidate.signature)
    )
