"""X, formerly Twitter."""

import numpy as np

from hottopic.platforms.platform import NOT_A_POST, Contents, Platform, Record, as_record, as_records

EPOCH_MS = 1_288_834_974_657  # an id holds the milliseconds since then, above its lowest 22 bits
# Notices of the v1.1 stream, and Apify's note of an empty search.
NOTICES = {"noResults", "limit", "scrub_geo", "status_withheld", "user_withheld", "disconnect"}
HISTORIES = ("edit_history_tweet_ids", "edit_history_post_ids")
SITE = r"https?://(?:\w+\.)?(?:twitter|x)\.com/(?:#!/)?"
AUTHOR_AND_ID = rf"{SITE}(?P<author>\w{{1,50}})/status(?:es)?/(?P<id>\d{{1,19}})"


class X(Platform):
    name = "x"
    id_shape = r"^[1-9]\d{7,18}$"
    id_in_link = rf"^{SITE}[\w/-]+/status(?:es)?/(?P<id>\d{{8,19}})\b"
    link = (r"^(\d+)$", r"https://x.com/i/status/\1")
    envelope_keys = frozenset({"data", "delete", "warning", *NOTICES, *HISTORIES})

    def open(self, record: Record) -> Contents | None:
        if "data" in record:
            return Contents(_open_page(record)) if _is_page(record) else None
        if deleted := _find_deleted(record):
            return Contents(deleted=[deleted])
        if len(record) == 1 and record.keys() <= {"warning", *NOTICES}:
            return NOT_A_POST
        return _open_edit(record)

    def date_ids(self, numbers: np.ndarray) -> np.ndarray:
        return np.where(numbers > 0, (numbers >> np.uint64(22)).astype(np.int64) + EPOCH_MS, 0)


def _is_page(record: Record) -> bool:
    return (
        "includes" in record or "matching_rules" in record or "result_count" in as_record(record.get("meta"))
    )


def _open_page(page: Record) -> list[Record]:
    """Return a v2 page's posts with their authors and originals inside them, as `twarc flatten` does."""
    includes = as_record(page.get("includes"))
    users = {str(user.get("id")): user for user in as_records(includes.get("users"))}

    def add_author(post: Record) -> Record:
        return {"author": users.get(str(post.get("author_id"))), **post}

    originals = includes.get("tweets") or includes.get("posts")
    included = {str(post.get("id")): add_author(post) for post in as_records(originals)} if originals else {}
    posts = [add_author(post) for post in as_records(page["data"])]
    for post in posts:
        key = "referenced_posts" if "referenced_posts" in post else "referenced_tweets"
        links = as_records(post[key]) if key in post else ()
        post[key] = [included.get(str(link.get("id")), {}) | link for link in links]
    return posts


def _find_deleted(record: Record) -> str | None:
    """Return the id in a delete notice of the v1.1 stream or of the v2 compliance stream."""
    if not (notice := as_record(record.get("delete"))):
        return None
    tweet = as_record(notice.get("status") or notice.get("tweet"))
    return str(tweet.get("id_str") or tweet.get("id") or "") or None


def _open_edit(post: Record) -> Contents | None:
    """An edit makes a new post, which lists the ids of all its versions, the oldest first."""
    for key in HISTORIES:
        history = post.get(key)
        if isinstance(history, list) and post.get("id") in history[1:]:
            earlier = history[: history.index(post["id"])]
            return Contents([post | {key: []}], deleted=[str(version) for version in earlier])
    return None
