"""Giving the leading topics of the latest days their headlines, with as few calls as will do."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, Row

from hottopic.fingerprint import fingerprint
from hottopic.headlines.asking import Written, ask_for_names, ask_model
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


class _OutOfCallsError(Exception):
    """The day's calls are spent."""


def write_headlines(collection: Collection, settings: HeadlineSettings, api: Api) -> int:
    """Return how many topics got a headline. A server's failure is raised, and what was done stays."""
    today = collection.today()
    with snapshot() as connection:
        latest = find_latest_day(connection, collection, today) or today
        due = stored.list_leading_topics(
            connection, collection, latest - timedelta(DAYS - 1), settings.topics
        )
    # Finished days come first, so that today's changing topics cannot use up the calls of the digest.
    due = sorted(due, key=lambda topic: (topic.day >= today, today - topic.day, topic.rank))
    written = 0
    for topic in due:
        with suppress(_OutOfCallsError):  # a later topic may still have a kept answer
            written += _find_or_ask(collection, settings, api, topic)
    return written


def _find_or_ask(collection: Collection, settings: HeadlineSettings, api: Api, topic: Row[Any]) -> bool:
    """Return whether the topic has gained a headline."""
    with transaction() as connection:
        # An hourly run ranks today anew and may choose other examples, but the earlier ones still serve.
        for known in stored.list_answers_within(connection, collection, topic):
            is_current = known.digest == _take_digest(connection, settings, known.post_keys)
            if is_current and topic.posts < MAX_GROWTH * known.posts:
                if known.headline_id == topic.headline_id:
                    return False
                _show(connection, collection, topic, known.headline_id)
                return known.headline is not None
        posts = read_quotable_posts(connection, topic.examples)
        keys = [key for key in topic.examples if key in posts]
        digest = _take_digest(connection, settings, keys)
    if not keys:
        return False

    written = _ask_and_check(collection, settings, api, topic, [posts[key].text for key in keys])
    with transaction() as connection:
        lock_posts(connection, collection)
        if _take_digest(connection, settings, keys) != digest:  # a post was deleted or edited meanwhile
            return False
        # A rejection is kept too, or every run would ask again.
        row = {"day": topic.day, "digest": digest, "post_keys": keys, "posts": topic.posts}
        headline_id = stored.save_answer(connection, collection, row | (written._asdict() if written else {}))
        _show(connection, collection, topic, headline_id)
    return written is not None


def _ask_and_check(
    collection: Collection, settings: HeadlineSettings, api: Api, topic: Row[Any], texts: list[str]
) -> Written | None:
    def find_ordinary(words: set[str]) -> set[str]:
        with snapshot() as connection:
            return stored.find_lower_case(connection, collection, topic.day, words)

    def list_names(answer: str) -> list[str] | None:
        _charge_call(collection, settings)
        return ask_for_names(api, settings, answer)

    _charge_call(collection, settings)
    written = ask_model(api, settings, texts)
    fault = (
        find_fault(written, texts, find_ordinary, list_names) if written else "it is no headline and summary"
    )
    if fault:
        logger.info("%s, topic %s: the model's answer is not used, since %s.", topic.day, topic.rank, fault)
    return None if fault else written


def _charge_call(collection: Collection, settings: HeadlineSettings) -> None:
    """A call is charged before it is made, so that no lost answer and no kill can overspend."""
    with transaction() as connection:
        if spend(connection, collection, BUDGET, collection.today(), 1) > settings.daily_calls:
            raise _OutOfCallsError


def _take_digest(connection: Connection, settings: HeadlineSettings, keys: list[int]) -> str | None:
    """Return a hash of all that an answer depends on, or None if one of the posts cannot be quoted."""
    posts = read_quotable_posts(connection, keys)
    texts = [posts[key].text for key in keys if key in posts]
    return fingerprint(settings.model, settings.language, texts) if len(texts) == len(keys) else None


def _show(connection: Connection, collection: Collection, topic: Row[Any], headline_id: int) -> None:
    stored.attach_answer(connection, topic.topic_id, headline_id)
    mark_pages_stale(connection, collection, topic.day, topic.day)
