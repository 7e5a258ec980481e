"""Paging through one of a Mastodon server's timelines.

The cursor's marks are ids of statuses: `newest` is the last one read, `oldest` is how far back the first
crawl has got, and `again` is how far back the current second reading has got.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.containers.records import read_records
from hottopic.platforms.platform import as_record
from hottopic.posts import Batch
from hottopic.sources.client.api import Api
from hottopic.sources.filters import Filters, describe_card
from hottopic.sources.timeline import Timeline
from hottopic.store.crawls.server_ids import save_server_ids

PAGE_POSTS = 40


@dataclass(frozen=True)
class Page:
    statuses: list[Any]
    ids: list[str]  # oldest first
    batch: Batch

    def reaches(self, moment: datetime) -> bool:
        """Whether any post is that recent. One old date proves nothing, since a post can claim any."""
        return bool(self.ids) and (pc.max(self.batch.posts["created_at"]).as_py() or moment) >= moment


@dataclass(frozen=True)
class TimelineReader:
    api: Api
    timeline: Timeline
    path: str  # "public", or "tag/" and a hashtag
    filters: Filters
    is_local: bool

    @property
    def name(self) -> str:
        return self.path.replace("tag/", "#")

    def read(self, pages_again: int) -> None:
        """Read what is new. After the first crawl, also read up to that many older pages again."""
        is_first = "newest" not in self.timeline.marks or "oldest" in self.timeline.marks
        if is_first:
            self.read_back()
        if "newest" in self.timeline.marks:
            self.read_forward()
        if not is_first:
            self.read_again(pages_again)
        self.timeline.save(read_until=self.timeline.visit.started_at)

    def read_back(self) -> None:
        while (page := self.fetch(max_id=self.timeline.marks.get("oldest"))).ids or self.timeline.marks:
            marks = {"newest": self.timeline.marks.get("newest") or page.ids[-1]}
            if not page.reaches(self.timeline.cursor.read_until):
                return self.store_page(page, marks=marks)
            self.store_page(page, marks=marks | {"oldest": page.ids[0]})
        return None

    def read_forward(self) -> None:
        while (page := self.fetch(min_id=self.timeline.marks["newest"])).ids:
            self.store_page(page, marks=self.timeline.marks | {"newest": page.ids[-1]})
            # A busy timeline has something new at each request, so a short page of the present ends it too.
            if len(page.ids) < PAGE_POSTS and page.reaches(self.timeline.visit.started_at):
                return

    def read_again(self, pages: int) -> None:
        """Go back over today and yesterday, from where the last crawl stopped doing so.

        A status that the server fetches late gets an id for the time when it was written, which is
        behind `newest`. This also brings in counts and edits.
        """
        horizon = max(self.timeline.cursor.began_at, self.timeline.visit.reaches_back_to)
        for _ in range(pages):
            page = self.fetch(max_id=self.timeline.marks.get("again"))
            marks = {"newest": self.timeline.marks["newest"]}
            if not page.reaches(horizon):
                return self.store_page(page, marks=marks)
            self.store_page(page, marks=marks | {"again": page.ids[0]})
        return None

    def fetch(self, min_id: str | None = None, max_id: str | None = None) -> Page:
        asked = {"limit": PAGE_POSTS, "local": self.is_local, "min_id": min_id, "max_id": max_id}
        statuses = self.api.get(f"/api/v1/timelines/{self.path}", {k: v for k, v in asked.items() if v}, list)
        ids = sorted((str(s["id"]) for s in statuses if isinstance(s, dict) and "id" in s), key=order_id)
        # A server that ignores the bounds would otherwise be asked for ever.
        if min_id:
            ids = [each for each in ids if order_id(each) > order_id(min_id)]
        if max_id:
            ids = [each for each in ids if order_id(each) < order_id(max_id)]
        return Page(statuses, ids, read_records(statuses, datetime.now(UTC)))

    def store(self, statuses: list[Any], **cursor: Any) -> None:
        """Store statuses that come from elsewhere. `cursor` is passed on to `Timeline.save`."""
        self.store_page(Page(statuses, [], read_records(statuses, datetime.now(UTC))), **cursor)

    def store_page(self, page: Page, **cursor: Any) -> None:
        visit = self.timeline.visit
        by_uri = {str(status.get("uri")): status for status in map(as_record, page.statuses)}
        is_wanted = [
            self.filters.accepts(
                post["text"],
                [post["lang"]] if post["lang"] else [],
                describe_card(by_uri.get(post["id"], {}).get("card")),
            )
            for post in page.batch.posts.select(["id", "text", "lang"]).to_pylist()
        ]
        posts = page.batch.posts.filter(pa.array(is_wanted, pa.bool_()))
        server_ids = {
            id: str(by_uri[id]["id"]) for id in posts["id"].to_pylist() if "id" in by_uri.get(id, {})
        }
        with visit.store.atomically():
            self.timeline.save(replace(page.batch, posts=posts), **cursor)
            visit.store.call(save_server_ids, str(self.api.url), "mastodon", server_ids)
        if is_wanted:
            reached = min(page.batch.posts["created_at"][0].as_py(), visit.started_at)
            visit.show_progress(f"reading {self.name} at {visit.spell_time(reached)}")


def order_id(status_id: str) -> tuple[int, str]:
    return len(status_id), status_id
