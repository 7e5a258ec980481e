"""Bringing the pages and the Prefect artifacts up to date with the database."""

import logging

from prefect.states import State

from hottopic.config.home import find_home
from hottopic.report.content import Report
from hottopic.report.gathering import load_report
from hottopic.report.indexes import load_indexes
from hottopic.report.periods.weeks import find_due_weeks, write_weeks
from hottopic.report.site import Site
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing import pages
from hottopic.store.publishing.weeks import replace_week_pages
from hottopic.tasks.artifacts import Artifacts
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def publish_reports(collection: str) -> State[None] | None:
    """Write the pages that are stale or missing, and remove those of days that are gone."""
    site = Site(find_home() / "reports", collection)
    with transaction() as lock:
        pages.lock_pages(lock)
        with snapshot() as connection:
            found = find_collection(connection, collection)
            wanted, on_disk = pages.list_pages(connection, found), site.list_days()
            stale = [page for page in wanted if page.is_stale or page.day not in on_disk]
            gone = (on_disk | pages.list_published_days(connection, found)) - {page.day for page in wanted}
            weeks = find_due_weeks(connection, found, site, {page.day for page in stale} | gone)
            if not stale and not gone and not weeks and site.has_indexes():
                return cached()
            artifacts = Artifacts(collection, pages.read_artifact_tag(connection, found))
            for day in gone:
                site.remove_day(day)
                artifacts.delete(day)
            # A story takes the name of its biggest day, which can change what other days' pages call it.
            due = {page.day for page in stale} | pages.find_outdated_names(connection, found)
            written = []
            for page in wanted:
                if page.day in due and (report := load_report(connection, found, page.day)):
                    logger.debug("%s: writing the report", page.day)
                    site.write_day(report)
                    artifacts.replace(report)
                    written.append((page, _list_story_names(report), _spell_silences(report)))
            week_pages = write_weeks(connection, found, site, weeks)
            site.write_indexes(load_indexes(connection, found))

        # Marked only now, so that a crash before the indexes were written has the work done again.
        # Each has its own transaction, since holding several analyses' locks could deadlock with a run.
        with transaction() as connection:
            replace_week_pages(connection, found, weeks, week_pages)
        for page, story_names, silences in written:
            with transaction() as connection:
                pages.mark_published(connection, found, page, story_names, silences)
        for day in gone:
            pages.mark_withdrawn(lock, found, day)
    logger.info("Wrote %s", count(len(written), "report"))
    return None


def _list_story_names(report: Report) -> dict[int, str]:
    names = {story.story_id: story.name for story in report.running_stories}
    return names | {story.story_id: story.name for story in report.departures}


def _spell_silences(report: Report) -> list[tuple[str, str]]:
    return [(silence.starts_at.isoformat(), silence.ends_at.isoformat()) for silence in report.silences]
