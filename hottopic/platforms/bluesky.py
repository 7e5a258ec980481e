"""Bluesky."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.matrices.string_columns import extract, null_where
from hottopic.platforms.platform import NOT_A_POST, Contents, Platform, Record, as_record
from hottopic.posts import ADULT, UNQUOTABLE

POSTS = "app.bsky.feed.post"
NO_HANDLE = "handle.invalid"  # shown for every account whose handle cannot be verified
SIGNED_IN_ONLY = "!no-unauthenticated"
ADULT_LABELS = {"porn", "sexual", "nudity", "sexual-figurative"}
# The labels with which Bluesky's own moderators warn of content or hide it.
WARNING_LABELS = {
    *("!hide", "!warn", "!takedown", "!suspend", SIGNED_IN_ONLY),
    *("graphic-media", "gore", "nsfl", "self-harm", "sensitive", "extremist", "intolerant", "threat", "rude"),
    *("illicit", "security", "unsafe-link", "impersonation", "misinformation", "misleading", "rumor"),
    *("scam", "spam", "engagement-farming", "inauthentic", "doxxing", "dmca-violation"),
}
LABEL_PROPERTY = re.compile(r"""['"](val|src|uri|neg|cts)['"]: ?['"]?([^'",}\s]*)""")


class Bluesky(Platform):
    name = "bluesky"
    id_shape = r"^at://.+"
    id_prefix = "at://"
    link = (r"^at://([^/]+)/app\.bsky\.feed\.post/(.+)$", r"https://bsky.app/profile/\1/post/\2")
    envelope_keys = frozenset({"time_us", "commit", "$type"})

    def open(self, record: Record) -> Contents | None:
        """Open a Jetstream event of either version."""
        if not _is_event(record):
            return None
        event = as_record(record.get("payload", record))
        commit = as_record(event.get("commit", event))
        if commit.get("collection") != POSTS or "did" not in event or "rkey" not in commit:
            return NOT_A_POST
        uri = f"at://{event['did']}/{POSTS}/{commit['rkey']}"
        if commit.get("operation") == "delete":
            return Contents(deleted=[uri])
        post = {
            "uri": uri,
            "did": event["did"],
            "rkey": commit["rkey"],
            "operation": commit.get("operation"),
            "time": event.get("time_us") or event.get("time"),
            "record": as_record(commit.get("record")),
        }
        return Contents([post])

    def keep_post_ids(self, ids: pa.Array) -> pa.Array:
        """A post can also embed a feed, a list or a starter pack."""
        return null_where(ids, pc.invert(pc.match_substring(ids, f"/{POSTS}/")))

    def name_authors(self, names: pa.Array, ids: pa.Array) -> pa.Array:
        """Without a handle, the author is the DID with which the post's address begins."""
        names = null_where(names, pc.equal(names, NO_HANDLE))
        return pc.coalesce(names, extract(ids, r"^at://(?P<did>[^/]+)/")) if names.null_count else names

    def restrict(self, labels: str) -> str | None:
        values = _find_standing_labels(labels)
        return ADULT if values & ADULT_LABELS else UNQUOTABLE if values & WARNING_LABELS else None


def _is_event(record: Record) -> bool:
    if "kind" in record:
        return "did" in record and ("time_us" in record or "commit" in record)
    return record.get("$type") in ("message", "error") or "subscribeEvents#" in str(record.get("$type"))


def _find_standing_labels(printed: str) -> set[str]:
    """Return the labels that apply to a post, from lists printed as JSON or by Python, or from bare words."""
    labels = [dict(LABEL_PROPERTY.findall(label)) for label in re.findall(r"\{[^{}]*\}", printed)]
    # A negation takes back the same labeller's earlier label of the same subject.
    latest = {
        (label.get("src"), label.get("uri"), label["val"]): label
        for label in sorted(labels, key=lambda label: label.get("cts", ""))
        if "val" in label
    }
    standing = {
        value
        for (_, subject, value), label in latest.items()
        if label.get("neg", "").lower() != "true"
        # A label on a profile is about its pictures, not about the account's posts.
        and (value == SIGNED_IN_ONLY or "/app.bsky.actor.profile/" not in (subject or ""))
    }
    return standing if labels else set(re.findall(r"[!\w-]+", printed))
