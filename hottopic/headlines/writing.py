"""Giving the leading topics of the latest days their headlines, with as few calls as will do."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import Row

from hottopic.fingerprint import fingerprint
from hottopic.headlines.asking import ask_model
from hottopic.headlines.checking import find_fault
from hottopic.headlines.settings import HeadlineSettings
from hottopic.sources.client.api import Api
from hottopic.store.analyses.latest import find_latest_day
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.crawls.budgets import spend
from hottopic.store.database import snapshot, transaction
from hottopic.store.headlines import written as stored
from hottopic.store.publishing.staleness import mark_pages_stale
from hottopic.store.queries.topics import read_quotable_posts

DAYS = 7  # the latest, so that an imported archive is not sent away day after day
MAX_GROWTH = 3  # a topic with this many times the posts that it had may have become another story
BUDGET = "(headlines)"  # kept beside those of sources, one of which may well be named "headlines"

logger = logging.getLogger(__name__)


def write_headlines(collection: Collection, settings: HeadlineSettings, api: Api) -> int:
    """Return how many topics got a headline. A server's failure is raised, and what was done stays."""
    today = collection.today()
    with snapshot() as connection:
        latest = find_latest_day(connection, collection, today) or today
        due = stored.list_topics_without(
            connection, collection, latest - timedelta(DAYS - 1), settings.topics
        )
    # Finished days come first, so that today's changing topics cannot use up the calls of the digest.
    due = sorted(due, key=lambda topic: (topic.day >= today, today - topic.day, topic.rank))
    answered = (topic for topic in due if _find_or_ask(collection, settings, api, topic))
    return sum(1 for _ in answered)


def _find_or_ask(collection: Collection, settings: HeadlineSettings, api: Api, topic: Row[Any]) -> bool:
    def digest(keys: list[int]) -> str | None:
        """Return a hash of all that the answer depends on, or None if one of the posts cannot be quoted."""
        posts = read_quotable_posts(connection, keys)
        texts = [posts[key].text for key in keys if key in posts]
        return fingerprint(settings.model, settings.language, texts) if len(texts) == len(keys) else None

    with transaction() as connection:
        # An hourly run ranks today anew and may choose other examples, but the earlier ones still serve.
        for known in stored.list_answers_within(connection, collection, topic):
            if topic.posts < MAX_GROWTH * known.posts and known.digest == digest(known.post_keys):
                stored.attach_answer(connection, topic.topic_id, known.headline_id)
                mark_pages_stale(connection, collection, topic.day, topic.day)
                return known.headline is not None
        posts = read_quotable_posts(connection, topic.examples)
        keys = [key for key in topic.examples if key in posts]
        asked = digest(keys)
        # Charged before it is made, so that no lost answer and no kill can overspend.
        if not keys or spend(connection, collection, BUDGET, collection.today(), 1) > settings.daily_calls:
            return False

    texts = [posts[key].text for key in keys]
    written = ask_model(api, settings, texts)
    with transaction() as connection:
        find_ordinary = partial(stored.find_lower_case, connection, collection, topic.day)
        fault = find_fault(written, texts, find_ordinary) if written else "it is no headline and summary"
        if fault:
            logger.info(
                "%s, topic %s: the model's answer is not used, since %s.", topic.day, topic.rank, fault
            )
        lock_posts(connection, collection)
        if digest(keys) != asked:  # a post was deleted or edited while the model wrote
            return False
        # A rejection is kept too, or every run would ask again.
        headline, summary = written if written and not fault else (None, None)
        row = {"day": topic.day, "digest": asked, "post_keys": keys, "posts": topic.posts}
        headline_id = stored.save_answer(
            connection, collection, row | {"headline": headline, "summary": summary}
        )
        stored.attach_answer(connection, topic.topic_id, headline_id)
        mark_pages_stale(connection, collection, topic.day, topic.day)
    return not fault
