"""Mastodon: the timelines of some hashtags, a server's trends, or its public timeline."""

import logging
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, ClassVar

import pyarrow as pa
from pydantic import AfterValidator, Field

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import read_records
from hottopic.posts import DELETED_SCHEMA, Batch
from hottopic.sources.client.api import Answer, Api, NotFoundError
from hottopic.sources.filters import Filters
from hottopic.sources.lookups import ask_in_groups, counting_yesterday
from hottopic.sources.mastodon_timelines import PAGE_POSTS, TimelineReader
from hottopic.sources.source import SourceWithToken, Tag, WebAddress
from hottopic.sources.timeline import EDITABLE, Timeline, amend_posts
from hottopic.sources.visit import Visit
from hottopic.store.crawls.quotes import list_quoted
from hottopic.store.crawls.samples import sample_day
from hottopic.store.crawls.server_ids import drop_old_server_ids, find_server_ids
from hottopic.store.posts.amendments import keep_columns

logger = logging.getLogger(__name__)

TRENDING_TAGS = 10
TRENDING_PAGES = 5
# Reading timelines again takes a fifth of the 300 paging requests that a server allows in 15 minutes.
PAGES_AGAIN_PER_MINUTE, FEWEST_PAGES_AGAIN, MOST_PAGES_AGAIN = 4, 10, 60
IDS_PER_REQUEST = 20
MOST_COUNTED = 4_000  # 200 of the 300 requests that a server allows in five minutes


def is_hashtag(tag: str) -> bool:
    """Like an identifier, a hashtag has letters, digits, _ and the combining marks of Hindi or Thai."""
    return f"_{tag}".replace("\u200c", "").isidentifier()  # Persian needs the zero-width non-joiner


def check_hashtag(tag: str) -> str:
    if not is_hashtag(tag):
        raise ValueError(f"{tag!r} is no hashtag; use only letters, digits and _")
    return tag.lower()


class Mastodon(SourceWithToken, Filters):
    """No variable holds a token by default, since one server's token must not be sent to another."""

    has_first_look: ClassVar[bool] = True

    url: WebAddress
    hashtags: list[Annotated[Tag, AfterValidator(check_hashtag)]] = Field(default=[])
    trends: bool = False
    local: bool = False

    @property
    def lookup_url(self) -> str:
        return self.url

    def connect(self, visit: Visit) -> Api:
        return Api(self.url, visit.token, self.token_advice, check=self.check_answer)

    def crawl(self, visit: Visit) -> None:
        with self.connect(visit) as api:
            if self.trends or (not self.hashtags and self.find_access(api, "live_feeds") == {"disabled"}):
                readers = self.open_trends(api, visit)
            else:
                readers = [self.open(api, visit, f"tag/{tag}") for tag in self.hashtags]
                readers = readers or [self.open(api, visit, "public")]
            self.read_timelines(api, visit, readers)
            if not visit.new_posts and readers:
                self.check_access(api, readers[0].path, has_token=bool(visit.token))

    def open(self, api: Api, visit: Visit, path: str) -> TimelineReader:
        timeline = Timeline(visit, self.type, self.url, path, self.local, self.filter_scope)
        return TimelineReader(api, timeline, path, self, self.local)

    def open_trends(self, api: Api, visit: Visit) -> list[TimelineReader]:
        """Store the trending posts, and return the timelines of the chosen and the trending hashtags."""
        trending = self.open(api, visit, "trends")
        described = api.get("/api/v1/trends/tags", {"limit": TRENDING_TAGS}, list)[:TRENDING_TAGS]
        names = (str(tag.get("name", "")).lower() for tag in described if isinstance(tag, dict))
        tags = [
            name for name in dict.fromkeys(names) if name and is_hashtag(name) and name not in self.hashtags
        ]
        statuses: list[Any] = []
        for _ in range(TRENDING_PAGES):
            page = api.get("/api/v1/trends/statuses", {"limit": PAGE_POSTS, "offset": len(statuses)}, list)
            statuses += page
            if len(page) < PAGE_POSTS:
                break
        if not (tags or statuses or self.hashtags):
            raise HottopicError(f"{self.url} shows no trends. Give hashtags, or choose another server.")
        start = visit.reaches_back_to
        trending.store(statuses, read_until=visit.started_at, gap=(start, "trends show only the present"))
        readers = [self.open(api, visit, f"tag/{tag}") for tag in tags]
        for reader in readers:
            if reader.timeline.cursor.read_until < start:  # it was not trending in the meantime
                reader.timeline.save(read_until=start, marks={})
        return [self.open(api, visit, f"tag/{tag}") for tag in self.hashtags] + readers

    def read_timelines(self, api: Api, visit: Visit, readers: list[TimelineReader]) -> None:
        for reader in readers:
            minutes = (visit.started_at - reader.timeline.cursor.read_until) / timedelta(minutes=1)
            pages = min(max(minutes * PAGES_AGAIN_PER_MINUTE, FEWEST_PAGES_AGAIN), MOST_PAGES_AGAIN)
            try:
                reader.read(pages_again=max(2, int(pages / len(readers))))
            except NotFoundError:
                if reader.path == "public":
                    raise
                api.get("/api/v2/instance", {}, dict)  # a wrong url answers 404 too, but to every request
                logger.warning("%s: %s knows no %s", visit.name, self.url, reader.name)
                reader.timeline.save(read_until=visit.started_at)

    def look_up(self, visit: Visit, is_first_round: bool) -> None:
        """Refresh a sample of yesterday's posts once a day, and the quoted posts once a run."""
        if not is_first_round:
            return
        visit.store.call(drop_old_server_ids)
        with self.connect(visit) as api, counting_yesterday(visit, self.url) as day:
            counted = visit.store.call(sample_day, day, self.type, MOST_COUNTED) if day else []
            quoted = visit.store.call(list_quoted, self.type, includes_looked_up=True)
            self.refresh(api, visit, {*counted, *quoted})

    def refresh(self, api: Api, visit: Visit, ids: Iterable[str]) -> None:
        """Store the posts' present counts and texts, and remove those that the server no longer has."""
        asked = visit.store.call(find_server_ids, self.url, list(ids))
        try:
            statuses = ask_in_groups(
                lambda group: api.get("/api/v1/statuses", {"id[]": group}, list), list(asked), IDS_PER_REQUEST
            )
        except NotFoundError:  # servers before 4.3 lack this request
            return
        found = {str(status.get("id")) for status in statuses if isinstance(status, dict)}
        if not found and len(asked) >= IDS_PER_REQUEST:  # a closed server answers with an empty list
            raise HottopicError(api.tell(f"knows none of {len(asked):,} posts that it gave"))
        gone = [{"namespace": self.type, "id": id} for number, id in asked.items() if number not in found]
        posts = keep_columns(read_records(statuses, datetime.now(UTC)).posts, EDITABLE)
        amend_posts(visit, Batch(posts, deleted=pa.Table.from_pylist(gone, DELETED_SCHEMA)))

    def check_answer(self, answer: Answer) -> None:
        if answer.status == 422:  # "This method requires an authenticated user"
            raise HottopicError(f"{answer.summary} {self.token_advice}")

    def find_access(self, api: Api, kind: str) -> set[str]:
        """Return who may read that kind of timeline: public, authenticated or disabled."""
        try:
            access = api.get_once("/api/v2/instance", {}, dict)["configuration"]["timelines_access"][kind]
            return {access["local"], access["local" if self.local else "remote"]}
        except (HottopicError, LookupError, TypeError):  # servers before 4.5 do not say
            return {"public"}

    def check_access(self, api: Api, path: str, has_token: bool) -> None:
        """A closed timeline can answer just like a quiet one; only the server's description tells."""
        levels = self.find_access(api, "live_feeds" if path == "public" else "hashtag_feeds")
        if levels == {"disabled"}:
            raise HottopicError(f"{self.url} has turned this timeline off. Choose another server.")
        if "public" not in levels and not has_token:
            raise HottopicError(f"{self.url} shows this timeline only to its users. {self.token_advice}")
