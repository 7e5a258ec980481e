"""YouTube, as its Data API gives comments and videos."""

from hottopic.platforms.platform import Contents, Platform, Record, as_record, as_records


class YouTube(Platform):
    name = "youtube"
    # `textDisplay` and the titles of search results are HTML.
    markup = r"<br ?/?>|</[abi]>|&(#\d+|quot|amp|lt|gt);"
    has_own_repost_counts = True
    envelope_keys = frozenset({"snippet"})

    def open(self, record: Record) -> Contents | None:
        """Open a thread: a comment, the count of its replies, and some of those."""
        thread = as_record(record["snippet"])
        if not (comment := as_record(thread.get("topLevelComment"))):
            return None
        replies = as_records(as_record(record.get("replies")).get("comments"))
        return Contents(
            [{"id": record.get("id"), **comment, "totalReplyCount": thread.get("totalReplyCount")}, *replies]
        )
