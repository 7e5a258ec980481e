"""X: recent search, within a daily budget, since each post that is read costs money."""

import logging
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, Literal

import pyarrow.compute as pc
from pydantic import Field

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.sources.client.api import Answer, Api, LostAnswerError, find_message
from hottopic.sources.client.retries import PassingError, retry
from hottopic.sources.source import SourceWithToken, VariableName, WebAddress, Word
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit
from hottopic.store.crawls.budgets import spend

logger = logging.getLogger(__name__)

SMALLEST_PAGE, LARGEST_PAGE = 10, 100
REACH = timedelta(days=7, hours=-1)  # the hour is for paging and waiting
INDEXING = timedelta(seconds=30)  # a search ends this long ago
# Users are not expanded: each costs as much as two posts.
FIELDS = "created_at,author_id,lang,public_metrics,note_{0},referenced_{0}s"


class X(SourceWithToken):
    """A search is read newest first. Until its last page, the marks hold where it began and has got to."""

    url: WebAddress = "https://api.x.com"
    query: Word
    daily_posts: Annotated[int, Field(ge=SMALLEST_PAGE)] = 500
    spelling: Literal["tweet", "post"] = "tweet"
    token_env: VariableName | None = "HOTTOPIC_X_TOKEN"

    def crawl(self, visit: Visit) -> None:
        feed = Timeline(visit, self.type, self.url, self.query)
        if feed.cursor.read_until < (horizon := visit.started_at - REACH):
            feed.save(read_until=horizon, marks={}, gap=(horizon, "X searches only the last seven days"))
        with Api(self.url, visit.token, self.token_advice, check=check_answer) as api:
            if "next_token" in feed.cursor.marks:
                self.finish_search(api, feed)
            self.finish_search(api, feed)

    def finish_search(self, api: Api, feed: Timeline) -> None:
        marks = {"ends_at": (datetime.now(UTC) - INDEXING).isoformat()} | feed.cursor.marks
        ends_at = datetime.fromisoformat(marks["ends_at"])
        while (page := retry(lambda: self.buy_page(api, feed))) is not None:
            meta, batch = page.get("meta") or {}, read_records([page], datetime.now(UTC))
            if oldest := pc.min(batch.posts["created_at"]).as_py():
                marks["oldest_at"] = oldest.isoformat()
                if "newest_id" not in marks:
                    marks["newest_id"] = meta.get("newest_id") or page["data"][0]["id"]
                    marks["newest_at"] = pc.max(batch.posts["created_at"]).as_py().isoformat()
            if not meta.get("next_token"):
                feed.save(batch, read_until=ends_at, marks=start_after(marks))
                return
            if meta["next_token"] == marks.get("next_token"):
                raise HottopicError(api.tell("sent the same page twice"))
            marks["next_token"] = meta["next_token"]
            feed.save(batch, marks=marks)
            feed.visit.show_progress("searching")
        # Going back for the rest tomorrow would spend tomorrow's budget on today.
        missing_until = datetime.fromisoformat(marks.get("oldest_at", marks["ends_at"]))
        gap = (min(missing_until, ends_at), "the day's budget (daily_posts) was spent")
        feed.save(read_until=ends_at, marks=start_after(marks) if "newest_id" in marks else {}, gap=gap)

    def buy_page(self, api: Api, feed: Timeline) -> dict[str, Any] | None:
        """Ask once for the next page, or return None if the budget does not stretch to one.

        A full page is charged before it is asked for, so no lost answer and no kill can overspend.
        """
        visit, today = feed.visit, datetime.now(UTC).date()
        size = min(LARGEST_PAGE, self.daily_posts - charge(visit, today, 0))
        if size < SMALLEST_PAGE:
            return None
        charge(visit, today, size)
        asked = {"query": self.query, "max_results": size, **bound_search(feed)}
        asked[f"{self.spelling}.fields"] = FIELDS.format(self.spelling)
        try:
            page = api.get_once("/2/tweets/search/recent", asked, dict)
        except LostAnswerError:
            raise
        except HottopicError:
            charge(visit, today, -size)
            raise
        charge(visit, today, len(page.get("data") or []) - size)
        if page.get("errors"):
            logger.warning("%s: %s", visit.name, api.tell(f"left something out: {find_message(page)}"))
        return page


def charge(visit: Visit, day: date, posts: int) -> int:
    return visit.store.call(spend, visit.name, day, posts)


def start_after(marks: dict[str, str]) -> dict[str, str]:
    """Return the marks that begin the next search after the newest post so far."""
    if "newest_id" in marks:
        return {"since_id": marks["newest_id"], "since_at": marks["newest_at"]}
    return {name: marks[name] for name in ("since_id", "since_at") if name in marks}


def bound_search(feed: Timeline) -> dict[str, str]:
    """X refuses an id together with a time, and an id that is over a week old."""
    marks = feed.cursor.marks
    page = {"next_token": marks["next_token"]} if "next_token" in marks else {}
    if "since_id" in marks and datetime.fromisoformat(marks["since_at"]) > feed.visit.started_at - REACH:
        return page | {"since_id": marks["since_id"]}
    return page | {"start_time": f"{feed.cursor.read_until.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"}


def check_answer(answer: Answer) -> None:
    body = answer.body if isinstance(answer.body, dict) else {}
    if answer.status == 402 or str(body.get("type")).endswith("usage-capped"):
        raise HottopicError(f"{answer.summary} Add credit or raise the cap in X's developer console.")
    if answer.status == 200 and "errors" in body and not body.keys() & {"data", "meta"}:
        raise PassingError(answer.summary)
