"""The commented hottopic.toml that `init` writes."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment

from hottopic.config.choices import Choices, validate
from hottopic.errors import HottopicError
from hottopic.output.atomic_files import write_whole
from hottopic.sources.filters import Filters
from hottopic.sources.mastodon import is_hashtag
from hottopic.store.collections import NAME


def split_list(answers: list[str]) -> list[str]:
    parts = (
        " ".join(part.split()).strip('"“”') for answer in answers for part in re.split("[,，、;]", answer)
    )
    return list(dict.fromkeys(filter(None, parts)))


def spell_hashtag(keyword: str) -> str | None:
    """Return the keyword as people tag it, or None if no hashtag says the same, as for "C++"."""
    tag = re.sub(r"[\s.&'’-]", "", keyword.lstrip("#＃")).lower()
    return tag if is_hashtag(tag) else None


def spell_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")


def write_starting_file(
    path: Path,
    collection: str,
    keywords: list[str],
    languages: list[str],
    timezone: str,
    sources: Sequence[str] | None,
) -> list[str]:
    """Write the file, and return the sources that are turned on in it."""
    if not NAME.fullmatch(collection):
        raise HottopicError(f"{collection!r} cannot name a collection: use letters, digits, - . or _.")
    filters = validate(
        Filters, {"keywords": split_list(keywords), "languages": split_list(languages)}, "init"
    )
    hashtags = list(dict.fromkeys(filter(None, map(spell_hashtag, filters.keywords))))
    chosen = list(dict.fromkeys(sources or (["mastodon", "bluesky"] if hashtags else ["bluesky"])))
    environment = Environment(keep_trailing_newline=True)
    environment.filters["toml"] = spell_toml
    template = files("hottopic.cli").joinpath("starting_file.jinja").read_text("utf-8")
    written = environment.from_string(template).render(
        table="collections."
        + (collection if re.fullmatch(r"[\w-]+", collection, re.A) else spell_toml(collection)),
        timezone=validate(Choices, {"timezone": timezone.strip()}, "init").timezone,
        keywords=filters.keywords,
        languages=filters.languages,
        hashtags=hashtags,
        chosen=chosen,
    )
    write_whole(path, written)
    return chosen
