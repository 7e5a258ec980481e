"""Where posts come from. A new source is one file here and one entry in SOURCES."""

from collections import Counter
from typing import Any

from hottopic.config.settings import find_settings_file, load_settings, validate
from hottopic.errors import HottopicError
from hottopic.sources.bluesky import Bluesky
from hottopic.sources.folder import Folder
from hottopic.sources.mastodon import Mastodon
from hottopic.sources.source import Source
from hottopic.sources.weibo import Weibo
from hottopic.sources.x import X

SOURCES: dict[str, type[Source]] = {
    "bluesky": Bluesky,
    "mastodon": Mastodon,
    "x": X,
    "weibo": Weibo,
    "folder": Folder,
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


def build_source(written: dict[str, Any]) -> Source:
    if written["type"] not in SOURCES:
        raise HottopicError(f"{find_settings_file()}: a source's type must be one of {', '.join(SOURCES)}.")
    return validate(SOURCES[written["type"]], written, find_settings_file())
