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
    rows = [
        shared
        | post
        | {"text": _make_storable(post["text"], MAX_TEXT_CHARACTERS), "url": _keep_link(post.get("url"))}
        | {
            name: _make_storable(post[name], MAX_NAME_CHARACTERS)
            for name in ("author", "handle")
            if post.get(name)
        }
        for post in posts
    ]
    return Batch(pa.Table.from_pylist(rows, POST_SCHEMA))


def _make_storable(text: str, longest: int) -> str:
    """PostgreSQL takes neither NUL nor half of a surrogate pair."""
    return text[:longest].replace("\0", "").encode(errors="ignore").decode().strip()


def _keep_link(url: str | None) -> str | None:
    is_link = (
        url and url.startswith(("https://", "http://")) and url.isprintable() and len(url) <= MAX_URL_BYTES
    )
    return url if is_link else None
