"""Reddit."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.matrices.string_columns import null_where
from hottopic.platforms.platform import Contents, Platform, Record


class Reddit(Platform):
    name = "reddit"
    site = "https://www.reddit.com"
    has_own_repost_counts = True
    has_downvotes = True
    envelope_keys = frozenset({"replies"})

    def open(self, record: Record) -> Contents | None:
        """In the API's answers, a comment holds the listing of its replies."""
        replies = record["replies"]
        if isinstance(replies, dict) and replies.get("kind") == "Listing":
            return Contents([record | {"replies": None}, replies])
        return None

    def name_authors(self, names: pa.Array, ids: pa.Array) -> pa.Array:
        return null_where(names, pc.equal(names, "[deleted]"))
