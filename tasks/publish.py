"""Bringing the pages and the Prefect artifacts up to date with the database."""

import logging

from prefect.states import State

from hottopic.config.settings import find_home
from hottopic.report.site import Site
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.publishing import pages
from hottopic.store.queries.reports import load_report
from hottopic.tasks.artifacts import Artifacts
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def publish_reports(collection: str) -> State[None] | None:
    site = Site(find_home() / "reports", collection)
    with transaction() as lock:
        pages.lock_pages(lock)
        with snapshot() as connection:
            found = find_collection(connection, collection)
            wanted, on_disk = pages.list_pages(connection, found), site.list_days()
            stale = [page for page in wanted if page.is_stale or page.day not in on_disk]
            gone = (on_disk | pages.list_published_days(connection, found)) - {page.day for page in wanted}
            if not stale and not gone and site.has_indexes():
                return cached()
            artifacts = Artifacts(collection, pages.read_artifact_tag(connection, found))
            for day in gone:
                site.remove_day(day)
                artifacts.delete(day)
            for page in stale:
                logger.debug("%s: writing the report", page.day)
                if report := load_report(connection, found, page.day):
                    site.write_day(report)
                    artifacts.replace(report)
            site.write_indexes(pages.index_days(connection, found), pages.index_stories(connection, found))

        # Only now, so that a crash leaves no index out of date. One at a time, so as to deadlock with nobody.
        for page in stale:
            with transaction() as connection:
                pages.mark_published(connection, found, page)
        for day in gone:
            pages.mark_withdrawn(lock, found, day)
    logger.info("Wrote %s", count(len(stale), "report"))
    return None
