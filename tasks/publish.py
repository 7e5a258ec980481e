"""Bringing the pages and the Prefect artifacts up to date with the database."""

import logging
import re
from datetime import date

from prefect import get_client
from prefect.artifacts import create_table_artifact
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterKey
from prefect.states import State

from hottopic.report.content import Report
from hottopic.report.site import Site
from hottopic.report.wording import count, describe_move, summarise
from hottopic.settings import find_home
from hottopic.store import pages
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.reports import load_report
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


class Artifacts:
    """Each day's ranking in the Prefect UI. No earlier version is kept: it may quote a deleted post."""

    def __init__(self, collection: str, tag: str) -> None:
        self.prefix = "-".join(["ranking", *re.findall("[a-z0-9]+", collection.lower()), tag])

    def delete(self, day: date) -> None:
        with_key = ArtifactFilter(key=ArtifactFilterKey(any_=[f"{self.prefix}-{day}"]))
        with get_client(sync_client=True) as client:
            for artifact in client.read_artifacts(artifact_filter=with_key):
                client.delete_artifact(artifact.id)

    def replace(self, report: Report) -> None:
        self.delete(report.day)
        rows = [
            {
                "rank": topic.rank,
                "title": topic.title,
                "status": topic.status,
                "move": describe_move(topic),
                "hot": "yes" if topic.is_hot else "no",
                "posts": topic.posts,
                "authors": topic.authors,
                "keywords": ", ".join(topic.keywords),
            }
            for topic in report.topics
        ]
        # The description is copied into Prefect's events, so it quotes no post.
        create_table_artifact(rows, f"{self.prefix}-{report.day}", f"{report.day}: {summarise(report)}")
