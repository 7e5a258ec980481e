"""The serial pass that joins each day's topics to the stories of the week before."""

import logging

from prefect.states import State

from hottopic.pipeline.stored_links import link_days
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


@retried_task
def link_stories(collection: str) -> State[None] | None:
    # One transaction, since a story's id can change on many days at once.
    with transaction() as connection:
        days = link_days(connection, find_collection(connection, collection))
    if not days:
        return cached()
    logger.info("Linked the stories of %s", count(len(days), "day"))
    return None
