"""Taking posts out of every table, without clustering again."""

from datetime import date
from enum import Enum, auto

import pyarrow as pa
from sqlalchemy import Connection, delete, func, select

from hottopic.posts import COUNTS
from hottopic.store.alerts.removal import erase_from_alerts
from hottopic.store.analyses.days import find_first_open_day
from hottopic.store.analyses.tables import assignments
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.crawls.tables import server_ids
from hottopic.store.headlines.written import drop_answers
from hottopic.store.posts.changes import note_change
from hottopic.store.posts.erasing.members import load_members
from hottopic.store.posts.erasing.ranks import drop_topics
from hottopic.store.posts.erasing.terms import erase_from_steps, erase_terms
from hottopic.store.posts.erasing.totals import recount_day
from hottopic.store.posts.erasing.wording import LostWords, erase_wording, sample_texts
from hottopic.store.posts.loading import load_day
from hottopic.store.posts.per_post_rows import drop_features
from hottopic.store.posts.tables import post_versions, stored_posts


class Cause(Enum):
    ANNOUNCED = auto()  # by the platform
    FORGOTTEN = auto()
    CORRECTED = auto()  # the post was misread, so even a closed day is analysed again


def delete_posts(connection: Connection, collection: Collection, keys: list[int], cause: Cause) -> None:
    """Remove posts and their words now. A closed day keeps its topics, and has its figures counted again.

    The caller holds the lock on the collection's posts, and drops the days that are left empty.
    """
    if not keys:
        return
    posts = stored_posts.c
    by_day = select(posts.day, func.array_agg(posts.post_key)).where(is_among(posts.post_key, keys))
    first_open = find_first_open_day(connection, collection)
    for day, day_keys in connection.execute(by_day.group_by(posts.day).order_by(posts.day)).all():
        is_analysed_again = cause is Cause.CORRECTED or day >= first_open
        days = pa.chunked_array([pa.repeat(day, len(day_keys))])
        note_change(connection, collection, days, added_each=-1, in_posts=is_analysed_again)
        with corrections_lifted(connection, collection, day, is_forgetting=cause is Cause.FORGOTTEN):
            topic_ids = _erase_posts(connection, collection, day, list(day_keys))
            # A crawl deletes from today every few seconds, and the analysis that follows it counts anyway.
            if cause is Cause.FORGOTTEN or not is_analysed_again:
                remaining = load_day(connection, collection, day, ["post_key", "author", *COUNTS])
                recount_day(connection, collection, day, remaining, load_members(connection, topic_ids))


def _erase_posts(connection: Connection, collection: Collection, day: date, keys: list[int]) -> list[int]:
    """Delete posts of one day with all that was made from their words. Returns the topics that had them."""
    gone = delete(stored_posts).where(is_among(stored_posts.c.post_key, keys))
    texts = dict(connection.execute(gone.returning(stored_posts.c.post_key, stored_posts.c.text)).all())
    for table in (post_versions, server_ids):
        connection.execute(delete(table).where(is_among(table.c.post_key, keys)))
    drop_features(connection, collection, day, keys)
    lost = LostWords(erase_terms(connection, collection, day, keys))
    erase_from_steps(connection, collection, day, keys)
    erase_from_alerts(connection, collection, day, keys)
    drop_answers(connection, collection, day, keys)

    left = delete(assignments).where(is_among(assignments.c.post_key, keys))
    for topic_id, key in connection.execute(left.returning(assignments.c.topic_id, assignments.c.post_key)):
        lost.removed_texts[topic_id].append(texts[key])
    topic_ids = list(lost.removed_texts)
    lost.remaining_texts |= sample_texts(connection, topic_ids)
    drop_topics(connection, [each for each in topic_ids if each not in lost.remaining_texts])
    erase_wording(connection, collection, day, topic_ids, keys, lost)
    return topic_ids
