"""Reading a search on X so that, if the budget does not cover it, every hour gets its share.

X gives the newest posts first. So the unread time is cut into slices, each slice gets a first page, and
further pages go to the slices that have had the fewest posts for their length. A slice counts as a gap
until its last page is read. Unfinished slices are continued by the later crawls of the same UTC day.
"""

import logging
import math
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

from pydantic import BaseModel

from hottopic.importing.containers.records import read_records
from hottopic.posts import Batch
from hottopic.sources.budget import Budget
from hottopic.sources.client.retries import retry
from hottopic.sources.timeline import Timeline
from hottopic.store.crawls.gaps import close_gaps

logger = logging.getLogger(__name__)

SMALLEST_PAGE, LARGEST_PAGE = 10, 100
REACH = timedelta(days=7, hours=-1)  # search covers seven days; the hour is for paging and waiting
INDEXING = timedelta(seconds=30)  # a search with no end_time ends this long ago
SLICE_LENGTH = timedelta(hours=1)
MOST_SLICES = 48
SAMPLED = "the budget (daily_posts) allowed only a sample"


class Slice(BaseModel):
    starts_at: datetime
    ends_at: datetime
    bounds: dict[str, str]  # the parameters that ask for its next page
    posts: int = 0

    @property
    def density(self) -> float:
        return self.posts / max((self.ends_at - self.starts_at).total_seconds(), 1)


class Sampler:
    """One crawl of a search.

    Parameters
    ----------
    buy_page
        Asks once for a page of a size, within bounds, and charges the budget for it.
    post_cost
        The most that it charges for one post.
    """

    def __init__(
        self,
        timeline: Timeline,
        budget: Budget,
        buy_page: Callable[[int, dict[str, str]], dict[str, Any]],
        post_cost: int,
    ) -> None:
        self.timeline, self.budget, self.buy_page, self.post_cost = timeline, budget, buy_page, post_cost
        self.now, marks = timeline.visit.started_at, timeline.marks
        self.horizon = self.now - REACH
        # Going back for yesterday's slices would spend today's budget on yesterday.
        kept = marks.get("unfinished", []) if marks.get("day") == str(budget.day) else []
        self.unfinished = [each for saved in kept if (each := Slice(**saved)).starts_at >= self.horizon]
        self.newest = {name: marks[name] for name in ("since_id", "since_at") if name in marks}
        self.reserve = 0  # what is left for later crawls

    @property
    def affordable_posts(self) -> int:
        return (self.budget.left - self.reserve) // self.post_cost

    def read(self, wait: timedelta) -> None:
        """Read up to the posts that are `wait` old, as far as this crawl's part of the budget goes."""
        timeline, visit = self.timeline, self.timeline.visit
        if timeline.cursor.read_until < self.horizon:
            timeline.save(read_until=self.horizon, gap=(self.horizon, "X searches only the last seven days"))
        since, until = timeline.cursor.read_until, self.now - max(wait, INDEXING)
        unread = None if since == timeline.cursor.began_at else max(until - since, timedelta())
        allowed = self.budget.allow(unread, least=SMALLEST_PAGE * self.post_cost)
        self.reserve = self.budget.left - allowed
        if not allowed:
            logger.info("%s: waiting for more of its budget (daily_posts)", visit.name)
            return
        slices = self.cut_slices(since, until, is_open_ended=not wait)
        for place, each in enumerate(slices):
            if not self.read_page(each, len(slices) - place):
                return
        while self.unfinished:
            if not self.read_page(min(self.unfinished, key=lambda each: each.density), len(self.unfinished)):
                return

    def cut_slices(self, since: datetime, until: datetime, is_open_ended: bool) -> list[Slice]:
        """Cut the time into slices of up to an hour, or into as many as can each be given a page."""
        if until < since + timedelta(seconds=0 if is_open_ended else 1):
            return []
        hours = math.ceil((until - since) / SLICE_LENGTH)
        count = max(1, min(hours, MOST_SLICES, self.affordable_posts // SMALLEST_PAGE))
        edges = [since + (until - since) * number / count for number in range(count)] + [until]
        slices = [
            Slice(starts_at=start, ends_at=end, bounds={"start_time": spell(start), "end_time": spell(end)})
            for start, end in pairwise(edges)
        ]
        if is_open_ended:
            # The server's own present and its ids lose nothing if our clock is a little off.
            del slices[-1].bounds["end_time"]
            # X refuses an id together with a time, and an id that is over a week old.
            if count == 1 and self.newest and datetime.fromisoformat(self.newest["since_at"]) > self.horizon:
                slices[0].bounds = {"since_id": self.newest["since_id"]}
        return slices

    def read_page(self, part: Slice, shares: int) -> bool:
        """Read a slice's next page, with one of `shares` of what is left. Returns False if none is left."""
        page = retry(lambda: self.buy_share(part, shares))
        if page is None:
            return False
        batch = read_records([page], datetime.now(UTC))
        self.note_newest(batch)
        part.posts += len(batch.posts)
        is_first = "next_token" not in part.bounds
        self.unfinished = [each for each in self.unfinished if each is not part]
        if next_token := (page.get("meta") or {}).get("next_token"):
            part.bounds["next_token"] = next_token
            self.unfinished.append(part)
        unfinished = [each.model_dump(mode="json") for each in self.unfinished]
        visit = self.timeline.visit
        with visit.store.atomically():
            if not (next_token or is_first):
                visit.store.call(close_gaps, visit.name, part.starts_at, part.ends_at)
            self.timeline.save(
                batch,
                read_until=part.ends_at,
                marks=self.newest | {"day": str(self.budget.day), "unfinished": unfinished},
                gap=(part.ends_at, SAMPLED) if next_token and is_first else None,
            )
        visit.show_progress(f"searching at {visit.spell_time(part.starts_at)}")
        return True

    def buy_share(self, part: Slice, shares: int) -> dict[str, Any] | None:
        affordable = self.affordable_posts
        if affordable < SMALLEST_PAGE:
            return None
        size = max(SMALLEST_PAGE, affordable // shares)
        if affordable - size < SMALLEST_PAGE:  # the rest would buy no page
            size = affordable
        return self.buy_page(min(size, LARGEST_PAGE), part.bounds)

    def note_newest(self, batch: Batch) -> None:
        for post in batch.posts.select(["id", "created_at"]).to_pylist():
            if post["id"].isdecimal() and int(post["id"]) > int(self.newest.get("since_id", 0)):
                self.newest = {"since_id": post["id"], "since_at": post["created_at"].isoformat()}


def spell(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
