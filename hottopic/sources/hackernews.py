"""Hacker News: its stories and comments, from the search API that Algolia runs for it."""

from datetime import UTC, datetime, timedelta
from typing import Any

from hottopic.importing.fields.texts import strip_markup
from hottopic.sources.client.api import Api
from hottopic.sources.filters import Filters
from hottopic.sources.plain_posts import tabulate_posts
from hottopic.sources.source import Source, WebAddress
from hottopic.sources.timeline import CLOCK_ERROR, Timeline
from hottopic.sources.visit import Visit

PAGE_POSTS = 1000  # which is also the most that one query gives, so paging is by time
OVERLAP = timedelta(hours=1)  # items can reach the search index late


class HackerNews(Source, Filters):
    url: WebAddress = "https://hn.algolia.com"
    comments: bool = True

    def crawl(self, visit: Visit) -> None:
        """Read back from the newest item. The cursor moves only at the end, so a kill loses nothing."""
        timeline = Timeline(visit, self.type, self.url, self.comments, self.filter_scope)
        since = timeline.cursor.read_until - OVERLAP
        marks = {"counted_from": visit.reaches_back_to.isoformat()}
        if marks != timeline.marks:  # each day's first crawl reads yesterday again, for its stories' points
            since = min(since, visit.reaches_back_to)
        newest_at, before = timeline.cursor.read_until, None
        with Api(self.url) as api:
            while True:
                hits, has_more = self.search(api, since, before)
                posts = list(filter(None, map(read_hit, hits)))
                visit.unreadable += len(hits) - len(posts)
                timeline.save(tabulate_posts(self.type, [p for p in posts if self.accepts(p["text"], [])]))
                times = [post["created_at"] for post in posts]
                newest_at = max([newest_at, *(at for at in times if at <= visit.started_at + CLOCK_ERROR)])
                if not has_more or not times:
                    break
                # The oldest second is asked for again, since a page can end in the middle of it.
                before = (
                    min(times) if before is None or min(times) < before else before - timedelta(seconds=1)
                )
                visit.show_progress(f"reading at {visit.spell_time(before)}")
        # By the newest item rather than by the clock, so that an index that has stalled is noticed.
        timeline.save(read_until=newest_at, marks=marks)

    def search(self, api: Api, since: datetime, until: datetime | None) -> tuple[list[Any], bool]:
        """Return the newest items of the span, and whether it has more."""
        bounds = [f"created_at_i>={since.timestamp():.0f}"]
        bounds += [f"created_at_i<={until.timestamp():.0f}"] if until else []
        asked = {
            "tags": "(story,comment)" if self.comments else "story",
            "numericFilters": ",".join(bounds),
            "hitsPerPage": PAGE_POSTS,
        }
        page = api.get("/api/v1/search_by_date", asked, dict)
        hits = page.get("hits") or []
        is_in_span = until is None or until >= since
        return hits, is_in_span and (len(hits) >= PAGE_POSTS or len(hits) < (page.get("nbHits") or 0))


def read_hit(hit: Any) -> dict[str, Any] | None:
    """Return a story or a comment as a post. A comment gets its subject from its story's title."""
    try:
        title = hit.get("title") or hit.get("story_title") or ""
        body = hit.get("comment_text") or hit.get("story_text") or ""
        body = strip_markup(body.replace("<p>", "<br>"))  # it never closes a paragraph
        return {
            "id": str(int(hit["objectID"])),
            "created_at": datetime.fromtimestamp(hit["created_at_i"], UTC),
            "text": f"{title}\n{body}",
            "author": hit.get("author") and str(hit["author"]),
            "url": f"https://news.ycombinator.com/item?id={int(hit['objectID'])}",
            "likes": None if hit.get("points") is None else int(hit["points"]),
            "replies": None if hit.get("num_comments") is None else int(hit["num_comments"]),
        }
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError):
        return None
