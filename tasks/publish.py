"""Bringing the pages and the Prefect artifacts up to date with the database."""

import logging
from datetime import date
from uuid import UUID

from prefect.states import State

from hottopic.report.publishing import publish_site
from hottopic.report.wording import count
from hottopic.tasks.artifacts import find_artifacts
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def publish_reports(collection: str, day_runs: dict[date, UUID] | None = None) -> State[None] | None:
    """Write the pages that are stale or missing, and remove those of what is gone.

    `day_runs` has the flow runs that have just ranked days. Each then shows its day's ranking.
    """
    if (days := publish_site(collection, find_artifacts(collection), day_runs)) is None:
        return cached()
    logger.info("Wrote %s", count(days, "report"))
    return None
