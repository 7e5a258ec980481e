"""Whose words a title quotes."""

import re
from collections.abc import Mapping
from typing import Any

OPENING_WORDS = 6  # of a title; they locate it in its post, of which it is a cleaned part

# What follows one of these is another account's: "RT @ana: ...", "QT @ana ...", Weibo's "//@ana: ...".
_RELAY = re.compile(r"(?:\b[RMQ]T ?|//)(@(?:did:[\w:.-]+|[\w.@-]*\w))")


def name_author(post: Mapping[str, Any]) -> str | None:
    """Return the name to show for a post's author, whose stored id can be opaque."""
    return post.get("handle") or post.get("author")


def credit_title(title: str, post: Mapping[str, Any]) -> str | None:
    """Return who wrote the part of the post that the title quotes, or None if that is not known.

    Parameters
    ----------
    title : a topic's title.
    post : the post that it comes from, with `text`, `author`, `handle` and `repost_of`.
    """
    relays = list(_RELAY.finditer(post["text"]))
    if not relays:
        return None if post.get("repost_of") else name_author(post)
    opening = re.search(r"\W+".join(re.findall(r"\w+", title)[:OPENING_WORDS]), post["text"], re.IGNORECASE)
    if opening is None:
        return relays[0][1] if len(relays) == 1 and relays[0].start() == 0 else None
    before = [relay[1] for relay in relays if relay.start() < opening.start()]
    return before[-1] if before else name_author(post)
