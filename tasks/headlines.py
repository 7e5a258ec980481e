"""Having a language model write headlines, in the collections that name one."""

import logging

from prefect.states import State

from hottopic.config.choices import validate
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.headlines.settings import HeadlineSettings
from hottopic.headlines.writing import write_headlines as write
from hottopic.report.wording import count
from hottopic.sources.client.api import Api
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.tasks.crawl import load_secret
from hottopic.tasks.policy import cached, retried_task, skipped

logger = logging.getLogger(__name__)


@retried_task
def write_headlines(collection: str) -> State[None] | None:
    """The report goes out without them, so a failure is a warning, and the next run tries again."""
    settings = load_settings()
    with snapshot() as connection:
        found = find_collection(connection, collection)
    try:
        table = settings.of_collection(collection).headlines or {}
        chosen = validate(HeadlineSettings, table, f"{settings.path}: headlines")
        with Api(chosen.url, chosen.find_token(load_secret), chosen.token_advice) as api:
            written = write(found, chosen, api)
    except HottopicError as error:
        logger.warning("No written headlines: %s", error)
        return skipped(str(error))
    if not written:
        return cached()
    logger.info("Wrote %s", count(written, "headline"))
    return None
