"""Posts from the sources whose records the importer does not know."""

from datetime import UTC, datetime
from typing import Any

import pyarrow as pa

from hottopic.importing.limits import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS, MAX_URL_BYTES
from hottopic.posts import POST_SCHEMA, Batch


def tabulate_posts(platform: str, posts: list[dict[str, Any]]) -> Batch:
    """Make a batch of posts that are given as dicts with the names of POST_SCHEMA, and plain text."""
    shared = {
        "namespace": platform,
        "platform": platform,
        "is_date_only": False,
        "seen_at": datetime.now(UTC),
    }
    return Batch(pa.Table.from_pylist([shared | _clean_post(post) for post in posts], POST_SCHEMA))


def _clean_post(post: dict[str, Any]) -> dict[str, Any]:
    lengths = {"text": MAX_TEXT_CHARACTERS, "author": MAX_NAME_CHARACTERS, "handle": MAX_NAME_CHARACTERS}
    cleaned = {
        name: _make_storable(post[name], longest) for name, longest in lengths.items() if post.get(name)
    }
    return post | cleaned | {"url": _keep_link(post.get("url"))}


def _make_storable(text: str, longest: int) -> str:
    """PostgreSQL takes neither NUL nor half of a surrogate pair."""
    return text[:longest].replace("\0", "").encode(errors="ignore").decode().strip()


def _keep_link(url: str | None) -> str | None:
    is_link = (
        url and url.startswith(("https://", "http://")) and url.isprintable() and len(url) <= MAX_URL_BYTES
    )
    return url if is_link else None
