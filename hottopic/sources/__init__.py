"""Where posts come from. A new source is one file here and one entry in SOURCES."""

from collections import Counter
from contextlib import suppress
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from hottopic.config.choices import validate
from hottopic.config.settings import find_settings_file, load_settings
from hottopic.errors import HottopicError

if TYPE_CHECKING:
    from hottopic.sources.source import Source

# Named rather than imported, so that a run loads only the sources that it uses.
SOURCES = {
    "bluesky": "hottopic.sources.bluesky:Bluesky",
    "mastodon": "hottopic.sources.mastodon:Mastodon",
    "feeds": "hottopic.sources.feeds:Feeds",
    "hackernews": "hottopic.sources.hackernews:HackerNews",
    "x": "hottopic.sources.x:X",
    "weibo": "hottopic.sources.weibo:Weibo",
    "folder": "hottopic.sources.folder:Folder",
}


def list_sources(collection: str) -> dict[str, dict[str, Any]]:
    """Return the sources as written, by name: "mastodon", then "mastodon 2" for the next of that type."""
    seen: Counter[str] = Counter()
    named = {}
    for written in load_settings().of_collection(collection).sources:
        kind = str(written.get("type", "source")).lower()
        seen[kind] += 1
        named[kind if seen[kind] == 1 else f"{kind} {seen[kind]}"] = written | {"type": kind}
    return named


def build_source(written: dict[str, Any]) -> "Source":
    if written["type"] not in SOURCES:
        raise HottopicError(f"{find_settings_file()}: a source's type must be one of {', '.join(SOURCES)}.")
    return validate(resolve_name(SOURCES[written["type"]]), written, find_settings_file())


def build_valid_sources(collection: str) -> dict[str, "Source"]:
    """Return the sources by name, without those whose settings are wrong, which their crawl reports."""
    built = {}
    for name, written in list_sources(collection).items():
        with suppress(HottopicError):
            built[name] = build_source(written)
    return built
