"""Weibo: the open API's topic search, which shows only a topic's latest 200 posts."""

import logging
from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from typing import Annotated, Any

import pyarrow.compute as pc
from pydantic import Field

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.sources.budget import Budget
from hottopic.sources.client.api import Answer, Api
from hottopic.sources.client.retries import TransientError, retry
from hottopic.sources.client.tokens import VariableName
from hottopic.sources.source import SourceWithToken, Tag, WebAddress
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit

logger = logging.getLogger(__name__)

PAGE_POSTS, REACHABLE_POSTS = 50, 200
BEIJING = timezone(timedelta(hours=8))
HEAD_START_CALLS = 10  # so that a few runs in a row work at any time of day
BUSY_CODES = {"10001", "10002", "10003", "10009", "10010", "10011"}
QUOTA_CODES = {"10022", "10023", "10024"}
PERMISSION_CODES = {"10005", "10006", "10013", "10014"}  # and all of 213xx


class Weibo(SourceWithToken):
    url: WebAddress = "https://api.weibo.com"
    topics: Annotated[list[Tag], Field(min_length=1)]
    daily_calls: Annotated[int, Field(ge=1)] = 100  # the quota of an ordinary token
    token_env: VariableName | None = "HOTTOPIC_WEIBO_TOKEN"

    def crawl(self, visit: Visit) -> None:
        """Read the topics that have waited longest, for as long as this crawl's share of the calls lasts."""
        visit.lags_on_purpose = True
        timelines = {topic: Timeline(visit, self.type, self.url, topic) for topic in self.topics}
        waiting = sorted(timelines, key=lambda topic: timelines[topic].cursor.read_until)
        budget = Budget(visit, self.daily_calls, BEIJING)
        unread = visit.started_at - timelines[waiting[0]].cursor.read_until
        reserve = budget.left - budget.allow(unread, least=1, head_start=HEAD_START_CALLS)
        with Api(
            self.url, visit.token, self.token_advice, token_parameter="access_token", check=self.check_answer
        ) as api:
            for topic in waiting:
                if budget.left <= reserve:
                    logger.info("%s: #%s# waits for more of the day's calls (daily_calls)", visit.name, topic)
                    continue
                visit.show_progress(f"reading #{topic}#")
                read_topic(api, budget, timelines[topic], topic)

    def check_answer(self, answer: Answer) -> None:
        """Weibo tells its errors by a code in the body, whatever the status."""
        if not isinstance(answer.body, dict) or "error_code" not in answer.body or answer.status == 429:
            return
        code = str(answer.body["error_code"])
        if code in BUSY_CODES or answer.status >= 500:
            raise TransientError(answer.summary)
        if code in QUOTA_CODES:
            raise HottopicError(f"{answer.summary} The token's calls are spent: lower daily_calls.")
        if code in PERMISSION_CODES or code.startswith("213"):
            raise HottopicError(f"{answer.summary} {self.token_advice} Topic search needs advanced access.")
        raise HottopicError(answer.summary)


def read_topic(api: Api, budget: Budget, timeline: Timeline, topic: str) -> None:
    """Read a topic's pages and save them together. They shift as posts arrive, so none can be resumed at."""
    newest = int(timeline.marks.get("newest", 0))
    statuses: list[dict[str, Any]] = []
    reason = None
    for number in range(1, REACHABLE_POSTS // PAGE_POSTS + 1):
        page = retry(partial(buy_page, api, budget, topic, number))
        found, total = page.get("statuses") or [], page.get("total_number") or 0
        statuses += found
        batch = read_records(statuses, datetime.now(UTC))
        oldest_at = pc.min(batch.posts["created_at"]).as_py()
        is_known = any(read_id(status) <= newest for status in found[-1:])
        is_old = not newest and oldest_at and oldest_at < timeline.cursor.read_until
        if not found or is_known or is_old or (len(found) < PAGE_POSTS and len(statuses) == total):
            break
        if budget.left <= 0:
            reason = "the day's calls (daily_calls) were spent"
            break
    else:
        if max(len(statuses), total - 1) >= REACHABLE_POSTS:
            reason = f"Weibo shows only the latest {REACHABLE_POSTS} posts of #{topic}#"
    timeline.save(
        batch,
        read_until=timeline.visit.started_at,
        marks={"newest": str(max([newest, *map(read_id, statuses)]))},
        gap=(oldest_at, reason) if reason and oldest_at else None,
    )


def buy_page(api: Api, budget: Budget, topic: str, number: int) -> dict[str, Any]:
    budget.charge(1)
    return api.get_once("/2/search/topics.json", {"q": topic, "count": PAGE_POSTS, "page": number}, dict)


def read_id(status: dict[str, Any]) -> int:
    return int(status.get("idstr") or status.get("id") or 0)
