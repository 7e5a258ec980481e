"""Mastodon: a server's public timeline, or those of some hashtags."""

import logging
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AfterValidator, Field

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.posts import Batch
from hottopic.sources.client.api import Answer, Api, NotFoundError
from hottopic.sources.filters import Filters
from hottopic.sources.source import SourceWithToken, Tag, WebAddress
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit

logger = logging.getLogger(__name__)

PAGE_POSTS = 40


def check_hashtag(tag: str) -> str:
    if not f"_{tag}".isidentifier():
        raise ValueError(f"{tag!r} is no hashtag; use only letters, digits and _")
    return tag.lower()


def order_id(status_id: str) -> tuple[int, str]:
    return len(status_id), status_id


class Mastodon(SourceWithToken, Filters):
    """No variable holds a token by default, since one server's token must not be sent to another."""

    url: WebAddress
    hashtags: list[Annotated[Tag, AfterValidator(check_hashtag)]] = Field(default=[])
    local: bool = False

    def crawl(self, visit: Visit) -> None:
        with Api(self.url, visit.token, self.token_advice, check=self.check_answer) as api:
            for timeline in [f"tag/{tag}" for tag in self.hashtags] or ["public"]:
                feed = Timeline(visit, self.type, self.url, timeline, self.local, self.filter_scope)
                try:
                    self.read_timeline(api, feed, timeline)
                except NotFoundError:
                    if not self.hashtags:
                        raise
                    # A wrong address answers like an unknown tag, but to every request.
                    api.get("/api/v2/instance", {}, dict)
                    logger.warning("%s: %s knows no #%s", visit.name, self.url, timeline.removeprefix("tag/"))
            if not visit.new_posts:
                self.check_access(api, has_token=bool(visit.token))

    def read_timeline(self, api: Api, feed: Timeline, timeline: str) -> None:
        """Go back to the start of yesterday once, then forward, which skips nothing."""
        while "newest" not in feed.cursor.marks or "oldest" in feed.cursor.marks:
            marks = feed.cursor.marks
            ids, batch = self.fetch_page(api, timeline, max_id=marks.get("oldest"))
            if not ids and not marks:
                return feed.save()
            moved = {"newest": marks.get("newest") or ids[-1]}
            # One post's date proves nothing, since its own server declares it.
            if ids and reaches(batch, feed.cursor.began_at):
                moved["oldest"] = ids[0]
            self.store(feed, timeline, batch, moved)
        while True:
            ids, batch = self.fetch_page(api, timeline, min_id=feed.cursor.marks["newest"])
            if ids:
                self.store(feed, timeline, batch, {"newest": ids[-1]})
            # A busy timeline has something new at each request.
            if not ids or (len(ids) < PAGE_POSTS and reaches(batch, feed.visit.started_at)):
                return feed.save(read_until=feed.visit.started_at)

    def fetch_page(
        self, api: Api, timeline: str, min_id: str | None = None, max_id: str | None = None
    ) -> tuple[list[str], Batch]:
        """Return the page's ids, oldest first, and its posts."""
        asked: dict[str, Any] = {"limit": PAGE_POSTS, "local": self.local, "min_id": min_id, "max_id": max_id}
        statuses = api.get(f"/api/v1/timelines/{timeline}", {k: v for k, v in asked.items() if v}, list)
        ids = sorted((str(s["id"]) for s in statuses if isinstance(s, dict) and "id" in s), key=order_id)
        # A server that ignores the bounds would otherwise be asked for ever.
        if min_id:
            ids = [each for each in ids if order_id(each) > order_id(min_id)]
        if max_id:
            ids = [each for each in ids if order_id(each) < order_id(max_id)]
        return ids, read_records(statuses, datetime.now(UTC))

    def store(self, feed: Timeline, timeline: str, batch: Batch, marks: dict[str, str]) -> None:
        rows = batch.posts.select(["text", "lang"]).to_pylist()
        is_wanted = [self.accepts(row["text"], [row["lang"]] if row["lang"] else []) for row in rows]
        feed.save(replace(batch, posts=batch.posts.filter(pa.array(is_wanted, pa.bool_()))), marks=marks)
        if rows:
            reached = feed.visit.spell_time(min(batch.posts["created_at"][0].as_py(), feed.visit.started_at))
            feed.visit.show_progress(f"reading {timeline.replace('tag/', '#')} at {reached}")

    def check_answer(self, answer: Answer) -> None:
        if answer.status == 422:  # "This method requires an authenticated user"
            raise HottopicError(f"{answer.summary} {self.token_advice}")

    def check_access(self, api: Api, has_token: bool) -> None:
        """A closed timeline can answer just like a quiet one; only the server's description tells."""
        try:
            described = api.get_once("/api/v2/instance", {}, dict)["configuration"]["timelines_access"]
            access = described["hashtag_feeds" if self.hashtags else "live_feeds"]
            levels = {access["local"], access["local" if self.local else "remote"]}
        except (HottopicError, LookupError, TypeError):  # servers before 4.5 do not say
            return
        if levels == {"disabled"}:
            raise HottopicError(f"{self.url} has turned this timeline off. Choose another server.")
        if "public" not in levels and not has_token:
            raise HottopicError(f"{self.url} shows this timeline only to its users. {self.token_advice}")


def reaches(batch: Batch, moment: datetime) -> bool:
    return (pc.max(batch.posts["created_at"]).as_py() or moment) >= moment
