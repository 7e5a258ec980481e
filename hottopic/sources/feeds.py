"""RSS and Atom feeds. An entry is a post, and a feed is an author.

The marks of a feed's cursor are the validators for its next conditional request, and the ids of the
entries that it listed last.
"""

import calendar
import io
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any

import feedparser
import httpx
from pydantic import Field

from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.importing.fields.texts import strip_markup
from hottopic.sources.client.api import Api
from hottopic.sources.client.retries import PostponedError, retry
from hottopic.sources.filters import Filters
from hottopic.sources.plain_posts import tabulate_posts
from hottopic.sources.source import Source, check_address
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit

DOWNLOADS_AT_ONCE = 8
SUMMARY_CHARACTERS = 500  # some feeds give the whole article, which would outweigh its headline
SHORTEST_FULL_FEED = 10  # a feed with fewer entries has probably not dropped any
CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class Download:
    content: bytes
    headers: dict[str, str]


class Feeds(Source, Filters):
    urls: Annotated[list[Annotated[str, check_address("https", "http", is_base=False)]], Field(min_length=1)]

    def crawl(self, visit: Visit) -> None:
        """A feed that fails does not stop the others. It is named by number, since a url can hold a key."""
        timelines = {url: Timeline(visit, self.type, url, self.filter_scope) for url in self.urls}
        failures, only_postponed = [], True
        pool = ThreadPoolExecutor(DOWNLOADS_AT_ONCE)
        try:
            downloads = {
                url: pool.submit(retry, partial(download, url, each.marks)) for url, each in timelines.items()
            }
            for url, timeline in timelines.items():
                visit.show_progress(f"reading {httpx.URL(url).host}")
                try:
                    self.store(timeline, url, downloads.pop(url).result())
                except HottopicError as error:
                    failures.append(f"Feed {self.urls.index(url) + 1}: {error}")
                    only_postponed &= isinstance(error, PostponedError)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if failures:
            others = " The other feeds were read." if len(failures) < len(timelines) else ""
            raise (PostponedError if only_postponed else HottopicError)(" ".join(failures) + others)

    def store(self, timeline: Timeline, url: str, found: Download | None) -> None:
        now = timeline.visit.started_at
        if found is None:
            timeline.save(read_until=now)
            return
        posts, language = read_feed(url, found, now)
        known = set(timeline.marks.get("ids", []))
        wanted = [post for post in posts if self.accepts(post["text"], [language] if language else [])]
        oldest_at = min((post["created_at"] for post in posts), default=now)
        is_cut = (
            len(posts) >= SHORTEST_FULL_FEED and oldest_at < now and known.isdisjoint(p["id"] for p in posts)
        )
        validators = {name: found.headers[name] for name in CONDITIONS if name in found.headers}
        timeline.save(
            tabulate_posts(self.type, [post for post in wanted if post["id"] not in known]),
            # An entry keeps the time that it first had, since feeds give updated ones a new date.
            if_held=tabulate_posts(self.type, [post for post in posts if post["id"] in known]),
            read_until=now,
            marks=validators | {"ids": [post["id"] for post in posts]},
            gap=(oldest_at, "a feed lists only its latest entries") if is_cut else None,
        )


def download(url: str, marks: dict[str, Any]) -> Download | None:
    """Ask once for a feed. Returns None if it is unchanged. No token is sent, so redirects are followed."""
    conditions = {
        header: marks[name] for name, header in CONDITIONS.items() if name in marks and marks[name].isascii()
    }
    with Api(url) as api:
        response, content = api.download(api.url, headers=conditions, follow_redirects=True)
        if response.status_code == 304:
            return None
        api.raise_if_failed(response)
    # Relative links are resolved against the site alone, since the rest of the url can hold a key.
    return Download(content, dict(response.headers) | {"content-location": str(response.url.join("/"))})


def read_feed(url: str, found: Download, now: datetime) -> tuple[list[dict[str, Any]], str | None]:
    """Return a feed's entries as posts, and its declared language. An entry with no date is dated `now`."""
    host = httpx.URL(url).host
    try:
        parsed = feedparser.parse(io.BytesIO(found.content), response_headers=found.headers)
    except (ValueError, OverflowError, RecursionError) as error:  # it lets a few kinds of broken XML through
        raise HottopicError(f"{host} sent a feed that cannot be read ({type(error).__name__}).") from None
    if not parsed.get("version") and not parsed.entries:
        raise HottopicError(f"{host} sent no RSS or Atom feed. Give the feed's address, not the site's.")
    author = f"{host}#{fingerprint(url)[:6]}"
    posts = []
    for entry in parsed.entries:
        if text := write_text(entry):
            posts.append(
                {
                    "id": fingerprint(url, entry.get("id") or entry.get("link") or text),
                    "created_at": read_time(entry) or now,
                    "text": text,
                    "url": entry.get("link"),
                    "author": author,
                    "handle": read_plain(parsed.feed, "title") or host,
                }
            )
    return posts, parsed.feed.get("language")


def read_time(entry: feedparser.FeedParserDict) -> datetime | None:
    """Some feeds write the year 0, 1 or 1970 for an entry that has no date."""
    # As a plain dict, since feedparser warns when it is asked for a missing `updated_parsed`.
    written = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    if not written or written.tm_year <= 1970:
        return None
    return datetime.fromtimestamp(calendar.timegm(written), UTC)


def write_text(entry: feedparser.FeedParserDict) -> str:
    title = read_plain(entry, "title")
    summary = read_plain(entry, "summary").removeprefix(title).strip()
    if len(summary) > SUMMARY_CHARACTERS:
        summary = textwrap.wrap(summary[: 2 * SUMMARY_CHARACTERS], SUMMARY_CHARACTERS)[0] + "…"
    return f"{title}\n{summary}".strip()


def read_plain(element: feedparser.FeedParserDict, name: str) -> str:
    text = element.get(name, "")
    is_plain = element.get(f"{name}_detail", {}).get("type") == "text/plain"
    return " ".join((text if is_plain else strip_markup(text)).split())
