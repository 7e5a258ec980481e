"""X: recent search, within a daily budget, since each post that is read costs money."""

import logging
import re
from datetime import UTC, timedelta
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from hottopic.errors import HottopicError
from hottopic.sources.budget import Budget
from hottopic.sources.client.api import Answer, Api, LostAnswerError, find_message
from hottopic.sources.client.retries import TransientError
from hottopic.sources.client.tokens import VariableName
from hottopic.sources.source import SourceWithToken, WebAddress, Word
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit
from hottopic.sources.x_sampling import SMALLEST_PAGE, Sampler

logger = logging.getLogger(__name__)

NEEDS_ENGAGEMENT = re.compile(r"(?<![\w-])min_(likes|faves|replies|reposts|retweets):", re.IGNORECASE)
HOURS_TO_GAIN_ENGAGEMENT = 6  # which has yesterday complete before a digest at 07:00
USER_COST = 2  # in posts
COMMON_FIELDS = "created_at,lang,possibly_sensitive,public_metrics"
FIELDS = {
    "tweet": {"tweet.fields": f"{COMMON_FIELDS},author_id,note_tweet,referenced_tweets"},
    # This version of the specification gives the author only as an expansion, which is paid for.
    "post": {"post.fields": f"{COMMON_FIELDS},note_post", "expansions": "author_id"},
}


class X(SourceWithToken):
    url: WebAddress = "https://api.x.com"
    query: Word
    daily_posts: int = 500
    wait_hours: Annotated[float, Field(ge=0, le=72)] | None = None
    spelling: Literal["tweet", "post"] = "tweet"
    token_env: VariableName | None = "HOTTOPIC_X_TOKEN"

    @model_validator(mode="after")
    def check_budget(self) -> Self:
        if self.daily_posts < (least := SMALLEST_PAGE * self.post_cost):
            raise ValueError(f"daily_posts must be at least {least}, the most that X's smallest page costs")
        return self

    @property
    def post_cost(self) -> int:
        """The most that one post of a page can take from the budget."""
        return 1 + USER_COST * ("expansions" in FIELDS[self.spelling])

    @property
    def wait(self) -> timedelta:
        """How old a post must be before it is searched for. `min_likes:` finds it only once it has them."""
        usual = HOURS_TO_GAIN_ENGAGEMENT if NEEDS_ENGAGEMENT.search(self.query) else 0
        return timedelta(hours=usual if self.wait_hours is None else self.wait_hours)

    def crawl(self, visit: Visit) -> None:
        visit.lags_on_purpose = True
        timeline = Timeline(visit, self.type, self.url, self.query)
        budget = Budget(visit, self.daily_posts, UTC)
        with Api(self.url, visit.token, self.token_advice, check=check_answer) as api:
            Sampler(timeline, budget, partial(self.buy_page, api, budget), self.post_cost).read(self.wait)

    def buy_page(self, api: Api, budget: Budget, size: int, bounds: dict[str, str]) -> dict[str, Any]:
        """Ask once for a page.

        A full page is charged before it is asked for, so no lost answer and no kill can overspend.
        """
        budget.charge(most := size * self.post_cost)
        asked = {"query": self.query, "max_results": size, **bounds, **FIELDS[self.spelling]}
        try:
            page = api.get_once("/2/tweets/search/recent", asked, dict)
        except LostAnswerError:
            raise
        except HottopicError:
            budget.charge(-most)
            raise
        users = (page.get("includes") or {}).get("users") or []
        budget.charge(len(page.get("data") or []) + USER_COST * len(users) - most)
        if page.get("errors"):
            logger.warning("%s: %s", budget.visit.name, api.tell(f"left something out: {find_message(page)}"))
        if "next_token" in bounds and (page.get("meta") or {}).get("next_token") == bounds["next_token"]:
            raise HottopicError(api.tell("sent the same page twice"))
        return page


def check_answer(answer: Answer) -> None:
    body = answer.body if isinstance(answer.body, dict) else {}
    if answer.status == 402 or str(body.get("type")).endswith("usage-capped"):
        raise HottopicError(f"{answer.summary} Add credit or raise the cap in X's developer console.")
    if answer.status == 200 and "errors" in body and not body.keys() & {"data", "meta"}:
        raise TransientError(answer.summary)
