"""Mastodon, and the other servers that speak its API or ActivityPub."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.matrices.string_columns import extract, join, null_where
from hottopic.platforms.platform import NOT_A_POST, Contents, Platform, Record, as_record

PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
POST_TYPES = ("Note", "Question", "Article", "Page")
ACCOUNT_LINK = r"^https?://(?P<host>[^/]+)/(?:users/|u/|@)(?P<name>[^/@]+)(?:/|$)"


class Mastodon(Platform):
    name = "mastodon"
    markup = "[<&]"  # every text is HTML
    id_shape = r"^(https?://|tag:).+"
    envelope_keys = frozenset({"actor", "attributedTo"})

    def open(self, record: Record) -> Contents | None:
        """Open an ActivityPub activity, as in the outbox.json of an account's archive."""
        if "attributedTo" in record and record.get("type") in POST_TYPES:
            return None if _is_public(record) else NOT_A_POST
        if "actor" not in record or "object" not in record or "type" not in record:
            return None
        post = as_record(record["object"])
        if record["type"] in ("Create", "Update") and post.get("type") in POST_TYPES:
            # Some servers address only the activity, and others only the post.
            inherited = {key: record.get(key) for key in ("to", "cc", "published")}
            inherited["language"] = next(iter(as_record(post.get("contentMap"))), None)
            return Contents([{"attributedTo": record["actor"], **inherited, **post}])
        # A boost of one's own private post holds the post itself. Any other holds only a link, and no words.
        return NOT_A_POST

    def name_authors(self, names: pa.Array, ids: pa.Array) -> pa.Array:
        """Spell every account as name@server. A server leaves its own name off its accounts."""
        is_link = pc.starts_with(names, "http")
        if is_link.true_count or names.null_count:
            is_link = pc.match_substring_regex(names, "^https?://")
            host, name = pc.extract_regex(
                pc.if_else(is_link.fill_null(False), names, ids), ACCOUNT_LINK
            ).flatten()
            names = pc.coalesce(null_where(names, is_link), join(name, "@", host), names)
        in_full = pc.coalesce(join(names, "@", extract(ids, r"^https?://(?P<host>[^/]+)")), names)
        return pc.if_else(pc.match_substring_regex(names, "[@/]"), names, in_full)

    def write_reposts(self, texts: pa.Array, originals: pa.Array, original_authors: pa.Array) -> pa.Array:
        return originals


def _is_public(post: Record) -> bool:
    """A public post is addressed to everybody, and an unlisted one is copied to everybody."""
    audiences = (post.get("to"), post.get("cc"))
    return any(
        to in PUBLIC
        for audience in audiences
        for to in (audience if isinstance(audience, list) else [audience])
    )
