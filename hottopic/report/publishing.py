"""Bringing a collection's site up to date with the database. Only the pages that changed are written."""

import logging
from datetime import date
from typing import Protocol
from uuid import UUID

from sqlalchemy import Connection

from hottopic.config.home import find_home
from hottopic.report import comparing, folder
from hottopic.report.content import MAX_TOPICS, Report
from hottopic.report.coverage import CoverageReader
from hottopic.report.due import Due
from hottopic.report.evidence.drawing import draw_evidence
from hottopic.report.gathering import load_reports
from hottopic.report.hours import count_recalled_hours
from hottopic.report.index_pages import write_index_pages
from hottopic.report.periods.content import Period, find_monday
from hottopic.report.periods.gathering import load_period
from hottopic.report.search.updating import updating_index
from hottopic.report.site import Site
from hottopic.report.stories.gathering import load_stories
from hottopic.store.collections import Collection, find_collection
from hottopic.store.database import query, snapshot, transaction
from hottopic.store.publishing import pages, stories
from hottopic.store.publishing.weeks import WeekPage, replace_week_pages
from hottopic.store.queries.stories import list_story_ids, read_story_names

STORIES_AT_ONCE = 100

logger = logging.getLogger(__name__)


class Mirror(Protocol):
    """Another place that shows each day's ranking, such as the Prefect UI."""

    def replace(self, report: Report, run_id: UUID | None) -> object: ...

    def delete(self, day: date) -> object: ...

    def finish(self) -> object:
        """Wait until the changes are made, and raise any failure."""


def publish_site(
    collection: str, artifacts: Mirror | None = None, day_runs: dict[date, UUID] | None = None
) -> int | None:
    """Write the pages that are stale or missing, and remove those of what is gone.

    Returns how many days' reports were written, or None if the whole site was up to date. Without `artifacts`
    the changed days stay stale, so that the next run renews their artifacts too. `day_runs` has the
    flow run on which to show each day's artifact.
    """
    with transaction() as lock:
        pages.lock_pages(lock)
        with snapshot() as connection:
            found = find_collection(connection, collection)
            due = Due(connection, found)
        if not due.has_work():
            return None
        with Site(find_home() / "reports", collection) as site:
            work = _Round(found, due, site, artifacts, day_runs or {})
            with updating_index(found, due.stale | due.gone):
                work.write_pages()
            query(lock, "set local jit = off")
            # The records are committed last, with the lock, so after a crash all the work is done again.
            work.record(lock)
            write_index_pages(lock, found, due, site)
        if artifacts:
            artifacts.finish()
            pages.mark_published(lock, (due.wanted[day] for day in due.stale & due.days))
    return len(due.days)


class _Round:
    """One round of publishing. It adds to `due` whatever else a change turns out to reach."""

    def __init__(
        self,
        collection: Collection,
        due: Due,
        site: Site,
        artifacts: Mirror | None,
        day_runs: dict[date, UUID],
    ) -> None:
        self.collection, self.due, self.artifacts, self.day_runs = collection, due, artifacts, day_runs
        self.site = site
        self.linked: set[int] = set()  # a story has a page while some day's or week's page links to it
        self.day_entries: dict[date, str] = {}
        self.story_entries: list[tuple[stories.StoryPage, str]] = []
        for draft in due.files.list_drafts():  # left by a killed run, and perhaps quoting a forgotten post
            (self.site.folder / draft).unlink(missing_ok=True)

    def write_pages(self) -> None:
        with transaction() as connection:
            draw_evidence(connection, self.collection, self._follow_changed_stories(connection))
        with snapshot() as connection:
            self._write_days_and_weeks(connection)
        with transaction() as connection:  # those pages can have linked to a few more stories
            draw_evidence(connection, self.collection, self.due.stories & self.linked)
        with snapshot() as connection:
            self._write_stories(connection)

    def _follow_changed_stories(self, connection: Connection) -> set[int]:
        """Find the pages that the changed days reach. Returns the stories that are sure to be written."""
        due, changed = self.due, self.due.stale | self.due.gone
        touched = stories.list_stories_written_with(connection, self.collection, changed)
        present, leading = list_story_ids(connection, self.collection, changed, MAX_TOPICS)
        touched |= due.paged_stories & present
        due.stories |= touched
        # A story takes the name of its biggest day, so a change can reach every page that names it.
        names = read_story_names(connection, touched)
        written = stories.read_story_pages(connection, self.collection, touched)
        renamed = {story_id for story_id, page in written.items() if names.get(story_id) != page.name}
        due.days |= due.wanted.keys() & {
            day for day, page in due.day_pages.items() if not renamed.isdisjoint(page.named_stories)
        }
        due.weeks |= {week for week, page in due.week_pages.items() if not renamed.isdisjoint(page.story_ids)}
        return touched | leading

    def _write_days_and_weeks(self, connection: Connection) -> None:
        due = self.due
        for day in due.gone:
            self.site.remove(folder.DAY_PAGE, day)
            due.day_pages.pop(day, None)
            if self.artifacts:
                self.artifacts.delete(day)
        for day in due.days_with_new_neighbours - due.days:
            self.site.relink_day(day, *due.neighbours[day])
        hours = count_recalled_hours(connection, self.collection, max(due.days, default=date.min))
        coverage = CoverageReader(connection, self.collection, hours)
        for report in load_reports(coverage, due.days):
            self._write_day(report)
        due.days = set(self.day_entries)  # any other has just been withdrawn, and the next round sees to that
        for monday in due.weeks:
            self._write_week(coverage, monday)
        self.linked.update(*(page.story_ids for page in due.day_pages.values()))
        self.linked.update(*(page.story_ids for page in due.week_pages.values()))
        due.stories |= self.linked ^ due.paged_stories

    def _write_day(self, report: Report) -> None:
        due, day = self.due, report.day
        logger.debug("%s: writing the report", day)
        self.day_entries[day] = self.site.write_day(report, *due.neighbours[day])
        if self.artifacts and day in due.stale:
            self.artifacts.replace(report, self.day_runs.get(day))
        named = [story.story_id for story in report.running_stories]
        named += [story.story_id for story in report.departures]
        linked = [topic.story_id for topic in report.topics] + [alert.story_id for alert in report.alerts]
        linked += comparing.list_story_ids(report.comparisons)
        due.day_pages[day] = pages.DayPage(
            named_stories=named,
            story_ids=sorted({*named, *filter(None, linked)}),
            neighbours=due.neighbours[day],
            silences=[[span.starts_at.isoformat(), span.ends_at.isoformat()] for span in report.silences],
        )

    def _write_week(self, coverage: CoverageReader, monday: date) -> None:
        week = Period.week_of(monday)
        if report := load_period(coverage.connection, self.collection, week, coverage=coverage):
            self.site.write_week(report)
            self.due.week_pages[monday] = WeekPage(monday, report.is_in_progress, report.story_ids)
        else:
            self.site.remove(folder.WEEK_PAGE, monday)
            self.due.week_pages.pop(monday, None)

    def _write_stories(self, connection: Connection) -> None:
        due = self.due
        before = stories.read_story_pages(connection, self.collection, due.stories)
        story_ids = sorted(due.stories & self.linked)
        for start in range(0, len(story_ids), STORIES_AT_ONCE):
            some = story_ids[start : start + STORIES_AT_ONCE]
            for story in load_stories(connection, self.collection, some):
                days = [topic.day for topic in story.days]
                page = stories.StoryPage(story.story_id, story.name, story.posts, days)
                self.story_entries.append((page, self.site.write_story(story)))
        after = {page.story_id: page for page, _ in self.story_entries}
        for story_id in due.stories - after.keys():
            self.site.remove(folder.STORY_PAGE, story_id)
        due.months |= {page.days[0].replace(day=1) for page in (*before.values(), *after.values())}
        # The site's search knows more of a story that has a page, on all its days.
        for story_id in before.keys() ^ after.keys():
            due.word_weeks.update(map(find_monday, (before.get(story_id) or after[story_id]).days))

    def record(self, connection: Connection) -> None:
        due, collection = self.due, self.collection
        weeks = [due.week_pages[monday] for monday in due.weeks & due.week_pages.keys()]
        replace_week_pages(connection, collection, due.weeks, weeks)
        stories.replace_story_pages(connection, collection, due.stories, self.story_entries)
        days = [(due.wanted[day], due.day_pages[day], entry) for day, entry in self.day_entries.items()]
        pages.save_day_pages(connection, collection, days)
        for day in due.days_with_new_neighbours:
            pages.save_neighbours(connection, collection, day, due.neighbours[day])
        for day in due.gone if self.artifacts else ():
            pages.mark_withdrawn(connection, collection, day)
