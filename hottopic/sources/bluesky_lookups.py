"""Asking Bluesky's AppView for what the firehose lacks: counts, handles and moderators' labels."""

from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.cluster import find_method
from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.posts import COUNTS, POST_SCHEMA, UNQUOTABLE, Batch
from hottopic.sources.client.api import Api
from hottopic.sources.lookups import ask_in_groups, counting_yesterday
from hottopic.sources.timeline import amend_posts
from hottopic.sources.visit import Visit
from hottopic.store.crawls.samples import list_ranked_methods, sample_day, sample_leading_topics
from hottopic.store.posts.amendments import keep_columns

PLATFORM = "bluesky"
URIS_PER_REQUEST = 25
COUNTED_TOPICS, COUNTED_PER_TOPIC = 30, 50
MOST_COUNTED = 10_000


def fetch_counts(api: Api, visit: Visit) -> None:
    """Store counts for a sample of yesterday's posts, unless that has been done."""
    methods = visit.store.call(list_ranked_methods, visit.collection.today() - timedelta(1))
    # Influence takes an unknown count for zero, so sampling the leading topics would keep them ahead.
    needs_even_sample = any(find_method(name).rank_by == "influence" for name in methods)
    with counting_yesterday(visit, str(api.url), needs_even_sample) as day:
        if not day:
            return
        if needs_even_sample:
            uris = visit.store.call(sample_day, day, PLATFORM, MOST_COUNTED)
        else:
            uris = visit.store.call(sample_leading_topics, day, PLATFORM, COUNTED_TOPICS, COUNTED_PER_TOPIC)
        # Stored all at once, since counts for only some of the topics would not be comparable.
        amend_posts(visit, Batch(keep_columns(fetch_posts(api, uris), ["handle", "restriction", *COUNTS])))


def check_posts(api: Api, visit: Visit, uris: list[str], may_all_be_gone: bool = False) -> set[str]:
    """Store the posts' handles and restrictions, and return those of them that may be quoted."""
    found = keep_columns(fetch_posts(api, uris), ["handle", "restriction"])
    if not len(found) and len(uris) >= URIS_PER_REQUEST and not may_all_be_gone:
        raise HottopicError(
            api.tell(f"knows none of {len(uris):,} posts") + " Check the source's counts_url."
        )
    # A post that is left out has been deleted or taken down, or its account is deactivated.
    missing = set(uris).difference(found["id"].to_pylist())
    hidden = {"namespace": PLATFORM, "restriction": UNQUOTABLE, "seen_at": datetime.now(UTC)}
    unquotable = pa.Table.from_pylist([hidden | {"id": uri} for uri in missing], POST_SCHEMA)
    amend_posts(visit, Batch(pa.concat_tables([found, unquotable])))
    return set(found.filter(pc.field("restriction").is_null())["id"].to_pylist())


def fetch_posts(api: Api, uris: list[str]) -> pa.Table:
    """Return the posts that the public may see. Each has a handle, which shows that it was looked up."""
    views = ask_in_groups(
        lambda group: api.get("/xrpc/app.bsky.feed.getPosts", {"uris": group}, dict).get("posts") or [],
        uris,
        URIS_PER_REQUEST,
    )
    posts = read_records(views, datetime.now(UTC)).posts
    handles = pc.coalesce(posts["handle"], posts["author"])
    return posts.set_column(posts.schema.get_field_index("handle"), "handle", handles)
