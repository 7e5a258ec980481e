"""Weibo: the open API's topic search, which shows only a topic's latest 200 posts."""

from datetime import UTC, datetime
from typing import Annotated, Any

import pyarrow.compute as pc
from pydantic import Field

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.sources.client.api import Answer, Api
from hottopic.sources.client.retries import PassingError
from hottopic.sources.source import SourceWithToken, Tag, VariableName, WebAddress
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit

PAGE_POSTS, PAGES = 50, 4
BUSY_CODES = {"10001", "10002", "10003", "10009", "10010", "10011"}
QUOTA_CODES = {"10022", "10023", "10024"}
PERMISSION_CODES = {"10005", "10006", "10013", "10014"}  # and all of 213xx


class Weibo(SourceWithToken):
    url: WebAddress = "https://api.weibo.com"
    topics: Annotated[list[Tag], Field(min_length=1)]
    token_env: VariableName | None = "HOTTOPIC_WEIBO_TOKEN"

    def crawl(self, visit: Visit) -> None:
        with Api(
            self.url, visit.token, self.token_advice, token_parameter="access_token", check=self.check_answer
        ) as api:
            for topic in self.topics:
                visit.show_progress(f"reading #{topic}#")
                read_topic(api, Timeline(visit, self.type, self.url, topic), topic)

    def check_answer(self, answer: Answer) -> None:
        """Weibo tells its errors by a code in the body, whatever the status."""
        if not isinstance(answer.body, dict) or "error_code" not in answer.body or answer.status == 429:
            return
        code = str(answer.body["error_code"])
        if code in BUSY_CODES or answer.status >= 500:
            raise PassingError(answer.summary)
        if code in QUOTA_CODES:
            raise HottopicError(f"{answer.summary} Its calls are spent: raise crawl_minutes, or drop topics.")
        if code in PERMISSION_CODES or code.startswith("213"):
            raise HottopicError(f"{answer.summary} {self.token_advice} Topic search needs advanced access.")
        raise HottopicError(answer.summary)


def read_topic(api: Api, feed: Timeline, topic: str) -> None:
    """Pages shift as posts arrive, so their numbers are no cursor: all of them are saved together."""
    newest = int(feed.cursor.marks.get("newest", 0))
    statuses: list[dict[str, Any]] = []
    for number in range(1, PAGES + 1):
        page = api.get("/2/search/topics.json", {"q": topic, "count": PAGE_POSTS, "page": number}, dict)
        found = page.get("statuses") or []
        statuses += found
        batch = read_records(statuses, datetime.now(UTC))
        oldest_at = pc.min(batch.posts["created_at"]).as_py()
        is_known = any(read_id(status) <= newest for status in found[-1:])
        is_complete = not found or is_known or (not newest and oldest_at and oldest_at < feed.cursor.began_at)
        if is_complete:
            break
    is_cut = len(statuses) >= PAGES * PAGE_POSTS or page.get("total_number", 0) > PAGES * PAGE_POSTS
    reason = f"Weibo shows only the latest {PAGES * PAGE_POSTS} posts of #{topic}#"
    feed.save(
        batch,
        read_until=feed.visit.started_at,
        marks={"newest": str(max([newest, *map(read_id, statuses)]))},
        gap=(oldest_at, reason) if is_cut and oldest_at and not is_complete else None,
    )


def read_id(status: dict[str, Any]) -> int:
    return int(status.get("idstr") or status.get("id") or 0)
