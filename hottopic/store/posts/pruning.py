"""Dropping the posts of old days, and keeping their rankings."""

from datetime import date

from sqlalchemy import Connection, delete, exists, select, update

from hottopic.errors import HottopicError
from hottopic.store.alerts.removal import drop_alerts
from hottopic.store.analyses.days import list_days
from hottopic.store.analyses.tables import days, of_day, steps, topics
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.conditions import is_in_result
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.crawls.tables import server_ids
from hottopic.store.headlines.written import drop_answers
from hottopic.store.posts.forgetting.pruned import keep_traces
from hottopic.store.posts.per_post_rows import drop_per_post_rows, is_analysis_of_day
from hottopic.store.posts.tables import import_skips, imports, post_versions, stored_posts
from hottopic.store.publishing.evidence import drop_evidence
from hottopic.store.publishing.staleness import mark_pages_stale


def prune_days(connection: Connection, collection: Collection, before: date) -> int:
    """Drop the posts and features of the days before a date. Returns how many posts that was."""
    collection = lock_posts(connection, collection)
    due = [state for state in list_days(connection, collection) if state.day < before]
    if waiting := [state.day for state in due if state.is_stale]:
        raise HottopicError(
            f"{waiting[0]} has posts that are not yet analysed, so nothing was pruned. First: hottopic run"
        )
    old_imports = select(imports.c.import_id).where(
        imports.c.collection_id == collection.collection_id, imports.c.imported_at < before
    )
    connection.execute(delete(import_skips).where(import_skips.c.import_id.in_(old_imports)))
    dropped = 0
    for state in due:
        with corrections_lifted(connection, collection, state.day):
            dropped += _prune_day(connection, collection, state.day)
    return dropped


def _prune_day(connection: Connection, collection: Collection, day: date) -> int:
    connection.execute(update(days).where(of_day(days, collection, day)).values(is_pruned=True))
    keep_traces(connection, collection, day)
    drop_per_post_rows(connection, collection, day)
    drop_alerts(connection, collection, day)
    drop_answers(connection, collection, day)
    # `title_post` stays, so that forgetting that post can take back the title.
    connection.execute(
        update(topics).where(is_analysis_of_day(topics.c.analysis_id, collection, day)).values(examples=[])
    )
    connection.execute(delete(steps).where(of_day(steps, collection, day)))
    drop_evidence(connection, collection, day)
    mark_pages_stale(connection, collection, day, day)

    is_of_day = of_day(stored_posts, collection, day)
    keys = select(stored_posts.c.post_key).where(is_of_day)
    for table in (post_versions, server_ids):
        if connection.scalar(select(exists().select_from(table))):  # listing a large day's keys takes a while
            connection.execute(delete(table).where(is_in_result(table.c.post_key, keys)))
    return connection.execute(delete(stored_posts).where(is_of_day)).rowcount
