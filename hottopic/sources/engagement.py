"""Likes, reposts and replies for a sample of yesterday's Bluesky posts, which arrive with none."""

from datetime import UTC, datetime, timedelta
from typing import Any

import httpx

from hottopic.cluster import find_method
from hottopic.importing.containers.records import read_records
from hottopic.posts import COUNTS, Batch
from hottopic.sources.bluesky import Bluesky
from hottopic.sources.client.api import Api
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit
from hottopic.store.crawls.progress import list_crawls
from hottopic.store.crawls.samples import sample_leading_topics
from hottopic.store.posts.amendments import keep_columns

PUBLIC_URL = "https://public.api.bsky.app"
TOPICS = 30
POSTS_PER_TOPIC = 50
POSTS_PER_REQUEST = 25


def find_counts_url(source: Bluesky) -> str | None:
    """Bluesky's own service is asked only about posts that came from Bluesky's own Jetstream."""
    return source.counts_url or (PUBLIC_URL if httpx.URL(source.url).host.endswith(".bsky.network") else None)


def fetch_counts(visit: Visit, url: str) -> bool:
    """Store the counts unless that was done today. Returns whether any were stored."""
    if find_method(visit.collection.method).rank_by == "influence":
        return False  # that sum takes an unknown count for none, so it would favour the sample
    feed = Timeline(visit, "bluesky counts")
    day_ended_at = visit.find_midnight(days_ago=0)
    if feed.cursor.read_until >= day_ended_at:
        return False
    crawled_at = {crawl.source: crawl.crawled_at for crawl in visit.store.call(list_crawls)}
    yesterday = visit.collection.today() - timedelta(1)
    uris = visit.store.call(sample_leading_topics, yesterday, "bluesky", TOPICS, POSTS_PER_TOPIC)
    # Until the day has been read to its end, its leading topics are not known.
    if not uris or (crawled_at.get(visit.name) or feed.cursor.began_at) < day_ended_at:
        return False
    views: list[dict[str, Any]] = []
    with Api(url) as api:
        for start in range(0, len(uris), POSTS_PER_REQUEST):
            asked = {"uris": uris[start : start + POSTS_PER_REQUEST]}
            views += api.get("/xrpc/app.bsky.feed.getPosts", asked, dict).get("posts") or []
    # All at once, since counts for only some of the topics would not be comparable.
    counts = keep_columns(read_records(views, datetime.now(UTC)).posts, list(COUNTS))
    feed.save(if_held=Batch(counts), read_until=visit.started_at)
    return len(counts) > 0
