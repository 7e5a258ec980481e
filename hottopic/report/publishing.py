"""Bringing a collection's site up to date with the database. Only the pages that changed are written."""

import logging
from datetime import date, timedelta
from typing import Protocol
from uuid import UUID

from sqlalchemy import Connection

from hottopic.config.home import find_home
from hottopic.report import comparing
from hottopic.report.content import Report
from hottopic.report.evidence.topics import DayEvidence
from hottopic.report.gathering import load_report
from hottopic.report.indexes import load_indexes
from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.report.site import Site
from hottopic.report.stories.gathering import load_stories
from hottopic.store.collections import Collection, find_collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing import pages
from hottopic.store.publishing.evidence import drop_evidence, load_members, save_evidence
from hottopic.store.publishing.stories import StoryPage, list_story_pages, replace_story_pages
from hottopic.store.publishing.weeks import WeekPage, list_week_pages, replace_week_pages
from hottopic.store.queries.evidence import list_post_words
from hottopic.store.queries.stories import list_story_ids, read_stories

STORIES_AT_ONCE = 100
SMALL_TOPIC = (
    100  # posts; the site's search knows all of such a topic's words, and of others the repeated ones
)

logger = logging.getLogger(__name__)


class Mirror(Protocol):
    """Another place that shows each day's ranking, such as the Prefect UI."""

    def replace(self, report: Report, run_id: UUID | None) -> object: ...

    def delete(self, day: date) -> object: ...


def publish_site(
    collection: str, artifacts: Mirror | None = None, day_runs: dict[date, UUID] | None = None
) -> int | None:
    """Write the pages that are stale or missing, and remove those of what is gone.

    Returns how many days' pages were written, or None if the whole site was up to date. Without `artifacts`
    the changed days stay stale, so that the next run renews their artifacts too. `day_runs` has the
    flow run on which to show each day's artifact.
    """
    with transaction() as lock:
        pages.lock_pages(lock)
        with snapshot() as connection:
            work = _Round(connection, find_collection(connection, collection), artifacts, day_runs or {})
        if work.is_up_to_date():
            return None
        work.draw_evidence()
        with snapshot() as connection:
            work.write(connection)
        # Recorded only now, so that a crash before this point has all the work done again.
        work.record()
    return len(work.due_days)


class _Round:
    """One round of publishing. `days`, `weeks` and `stories` hold what the site's pages were written with."""

    def __init__(
        self,
        connection: Connection,
        collection: Collection,
        artifacts: Mirror | None,
        day_runs: dict[date, UUID],
    ) -> None:
        self.collection, self.artifacts, self.day_runs = collection, artifacts, day_runs
        self.site = Site(find_home() / "reports", collection.name)
        self.wanted = {page.day: page for page in pages.list_pages(connection, collection)}
        self.days = pages.list_day_pages(connection, collection)
        self.weeks = {page.monday: page for page in list_week_pages(connection, collection)}
        self.stories = list_story_pages(connection, collection)
        in_order = [None, *self.wanted, None]
        self.neighbours = {
            day: [in_order[place], in_order[place + 2]] for place, day in enumerate(self.wanted)
        }

        on_disk = self.site.list_days()
        self.stale = {day for day, page in self.wanted.items() if page.is_stale}
        self.gone = (on_disk | self.days.keys()) - self.wanted.keys()
        self.due_days = self.stale | (self.wanted.keys() - on_disk)
        self.due_days |= {
            day
            for day in self.wanted.keys() - self.stale
            if self.days[day].neighbours != self.neighbours[day]
        }
        self.due_weeks = self._find_due_weeks()
        self.due_stories = self.stories.keys() ^ self.site.list_stories()

    def _find_due_weeks(self) -> set[date]:
        wanted = {Period.week_of(day).first for day, page in self.wanted.items() if page.posts}
        due = (
            (wanted ^ self.weeks.keys())
            | (wanted ^ self.site.list_weeks())
            | (wanted ^ self.site.list_word_files())
        )
        today = self.collection.today()
        due |= {
            day
            for day, page in self.weeks.items()
            if page.is_in_progress != (Period.week_of(day).last >= today)
        }
        # A week is compared with the one before it, so a change reaches the next week too.
        changed = {Period.week_of(day).first for day in self.stale | self.gone}
        return due | wanted & {monday + timedelta(weeks=later) for monday in changed for later in (0, 1)}

    def is_up_to_date(self) -> bool:
        return (
            not (self.due_days or self.gone or self.due_weeks or self.due_stories) and self.site.has_indexes()
        )

    def draw_evidence(self) -> None:
        for day in sorted(self.stale | self.gone):
            with transaction() as connection:
                drop_evidence(connection, self.collection, day)
                if day in self.gone:
                    continue
                logger.debug("%s: indexing the posts", day)
                members = load_members(connection, self.collection, day, self.wanted[day].analysis_id)
                if members["topic_id"].null_count < len(members):
                    drawn = DayEvidence(members, find_start(self.collection, day))
                    save_evidence(connection, self.collection, day, drawn.tabulate(), drawn.tabulate_words())

    def write(self, connection: Connection) -> None:
        self._follow_changed_stories(connection)
        self._write_days(connection)
        self._write_weeks(connection)
        self._write_stories(connection)
        self._write_words(connection)
        self.site.write_indexes(load_indexes(connection, self.collection), list(self.stories.values()))

    def _follow_changed_stories(self, connection: Connection) -> None:
        """A story takes the name of its biggest day, so a change can reach every page that names it."""
        changed = self.stale | self.gone
        touched = {page.story_id for page in self.stories.values() if not changed.isdisjoint(page.days)}
        touched |= self.stories.keys() & list_story_ids(connection, self.collection, changed)
        self.due_stories |= touched
        names = {story.story_id: story.name for story in read_stories(connection, touched).values()}
        renamed = {story_id for story_id in touched if names.get(story_id) != self.stories[story_id].name}
        self.due_days |= {
            day
            for day, page in self.days.items()
            if day in self.wanted and not renamed.isdisjoint(page.named_stories)
        }
        self.due_weeks |= {day for day, page in self.weeks.items() if not renamed.isdisjoint(page.story_ids)}

    def _write_days(self, connection: Connection) -> None:
        for day in self.gone:
            self.site.remove_day(day)
            self.days.pop(day, None)
            if self.artifacts:
                self.artifacts.delete(day)
        for day in sorted(self.due_days):
            logger.debug("%s: writing the report", day)
            if (report := load_report(connection, self.collection, day)) is None:
                self.due_days.remove(day)  # it has just been withdrawn, and the next round sees to that
                continue
            self.site.write_day(report, *self.neighbours[day])
            if self.artifacts and day in self.stale:
                self.artifacts.replace(report, self.day_runs.get(day))
            named = [story.story_id for story in report.running_stories] + [
                story.story_id for story in report.departures
            ]
            linked = [topic.story_id for topic in report.topics] + [alert.story_id for alert in report.alerts]
            linked += comparing.list_story_ids(report.comparisons)
            self.days[day] = pages.DayPage(
                named_stories=named,
                story_ids=sorted({*named, *filter(None, linked)}),
                neighbours=self.neighbours[day],
                silences=[[span.starts_at.isoformat(), span.ends_at.isoformat()] for span in report.silences],
            )

    def _write_weeks(self, connection: Connection) -> None:
        for monday in self.due_weeks:
            if report := load_period(connection, self.collection, Period.week_of(monday)):
                self.site.write_week(report)
                self.weeks[monday] = WeekPage(monday, report.is_in_progress, report.story_ids)
            else:
                self.site.remove_week(monday)
                self.weeks.pop(monday, None)

    def _write_stories(self, connection: Connection) -> None:
        """A story has a page while some day's or week's page links to it."""
        lists = [page.story_ids for page in self.days.values()] + [
            page.story_ids for page in self.weeks.values()
        ]
        linked = {story_id for story_ids in lists for story_id in story_ids}
        self.due_stories |= linked ^ self.stories.keys()
        for story_id in self.due_stories:
            self.stories.pop(story_id, None)
        due = sorted(self.due_stories & linked)
        for start in range(0, len(due), STORIES_AT_ONCE):
            for story in load_stories(connection, self.collection, due[start : start + STORIES_AT_ONCE]):
                entry, days = self.site.write_story(story), [topic.day for topic in story.days]
                self.stories[story.story_id] = StoryPage(story.story_id, story.name, story.posts, days, entry)
        for story_id in self.due_stories - self.stories.keys():
            self.site.remove_story(story_id)

    def _write_words(self, connection: Connection) -> None:
        for monday in self.due_weeks & self.weeks.keys():
            rows = list_post_words(
                connection, self.collection, *Period.week_of(monday), self.stories, SMALL_TOPIC
            )
            self.site.write_words(monday, [tuple(row) for row in rows])

    def record(self) -> None:
        with transaction() as connection:
            weeks = [self.weeks[monday] for monday in self.due_weeks & self.weeks.keys()]
            replace_week_pages(connection, self.collection, self.due_weeks, weeks)
            stories = [self.stories[story_id] for story_id in self.due_stories & self.stories.keys()]
            replace_story_pages(connection, self.collection, self.due_stories, stories)
            for day in self.due_days:
                pages.save_day_page(connection, self.collection, self.wanted[day], self.days[day])
            for day in self.gone if self.artifacts else ():
                pages.mark_withdrawn(connection, self.collection, day)
        # Each has its own transaction, since holding several analyses' locks could deadlock with a run.
        for day in self.stale & self.due_days if self.artifacts else ():
            with transaction() as connection:
                pages.mark_published(connection, self.wanted[day])
