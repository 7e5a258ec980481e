"""Open the wrappings that only one platform has: X's pages with includes, and Jetstream's events."""

from typing import Any

Record = dict[str, Any]

BLUESKY_POSTS = "app.bsky.feed.post"
# Of the v1.1 stream, and Apify's note of an empty search.
X_NOTICES = {"noResults", "limit", "scrub_geo", "status_withheld", "user_withheld", "disconnect", "warning"}


def is_x_page(record: Record) -> bool:
    return "data" in record and (
        "includes" in record or "matching_rules" in record or "result_count" in _as_record(record.get("meta"))
    )


def open_x_page(page: Record) -> list[Record]:
    """Return a page's posts with their authors and originals inside them, as `twarc flatten` does."""
    includes = _as_record(page.get("includes"))
    users = {str(user.get("id")): user for user in _as_records(includes.get("users"))}
    included = {
        str(post.get("id")): post for post in _as_records(includes.get("tweets") or includes.get("posts"))
    }
    posts = []
    for post in _as_records(page["data"]):
        key = "referenced_posts" if "referenced_posts" in post else "referenced_tweets"
        references = [included.get(str(link.get("id")), {}) | link for link in _as_records(post.get(key))]
        posts.append({"author": users.get(str(post.get("author_id"))), **post, key: references})
    return posts


def is_jetstream_event(record: Record) -> bool:
    if "kind" in record:
        return "did" in record and ("time_us" in record or "commit" in record)
    return record.get("$type") in ("message", "error") or "subscribeEvents#" in str(record.get("$type"))


def open_jetstream_event(event: Record) -> Record | None:
    """Return the commit to a post in an event of either version, with its address, or None."""
    event = _as_record(event.get("payload", event))
    commit = _as_record(event.get("commit", event))
    if commit.get("collection") != BLUESKY_POSTS or "did" not in event or "rkey" not in commit:
        return None
    return {
        "uri": f"at://{event['did']}/{BLUESKY_POSTS}/{commit['rkey']}",
        "did": event["did"],
        "rkey": commit["rkey"],
        "operation": commit.get("operation"),
        "time": event.get("time_us") or event.get("time"),
        "record": _as_record(commit.get("record")),
    }


def find_deleted_tweet(record: Record) -> str | None:
    """Return the id in a delete notice of the v1.1 stream or of the v2 compliance stream."""
    notice = _as_record(record.get("delete"))
    tweet = _as_record(notice.get("status") or notice.get("tweet"))
    return str(tweet.get("id_str") or tweet.get("id") or "") or None


def list_earlier_versions(post: Record) -> list[str]:
    """Editing a post on X makes a new one, which lists the ids of all its versions, the oldest first."""
    history = post.get("edit_history_tweet_ids") or post.get("edit_history_post_ids")
    if not isinstance(history, list) or post.get("id") not in history:
        return []
    return [str(version) for version in history[: history.index(post["id"])]]


def transpose(record: Record) -> list[Record] | None:
    """Return the rows of a table that is stored by column, as pandas' `to_json` does by default."""
    if isinstance(record.get("columns"), list) and isinstance(record.get("data"), list):
        names = list(map(str, record["columns"]))
        return [dict(zip(names, row, strict=False)) for row in record["data"] if isinstance(row, list)]
    columns: Record = {
        name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in record.items()
    }
    first = _as_record(next(iter(columns.values()), None))
    if len(columns) < 2 or not first or not all(str(key).isdigit() for key in first):
        return None
    if any(_as_record(cells).keys() != first.keys() for cells in columns.values()):
        return None
    rows = [{name: cells[key] for name, cells in columns.items()} for key in first]
    return None if all(isinstance(cell, dict) for cell in rows[0].values()) else rows


def _as_record(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def _as_records(value: Any) -> list[Record]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]
