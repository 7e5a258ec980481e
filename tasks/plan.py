"""Deciding what is due, and recording how a run ended."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from hottopic.config.settings import Choices, load_settings
from hottopic.pipeline.backfilling import finish_backfill, prepare_backfill
from hottopic.pipeline.batches import DayBatch
from hottopic.pipeline.planning import list_due_days
from hottopic.store.analyses.days import list_days
from hottopic.store.collections import find_collection, record_run
from hottopic.store.database import transaction
from hottopic.tasks.policy import retried_task


@retried_task
def plan_days(collection: str, choices: Choices) -> list[DayBatch]:
    settings = load_settings()
    with transaction() as connection:
        return list_due_days(connection, find_collection(connection, collection), choices, settings)


@retried_task
def plan_backfill(collection: str, first: date | None, last: date | None, choices: Choices) -> list[DayBatch]:
    settings = load_settings()
    with transaction() as connection:
        found = find_collection(connection, collection)
        return prepare_backfill(connection, found, first or date.min, last or date.max, choices, settings)


@retried_task
def adopt_method(collection: str, days: list[date], choices: Choices) -> None:
    settings = load_settings()
    with transaction() as connection:
        finish_backfill(connection, find_collection(connection, collection), days, choices, settings)


@retried_task
def explain_undue_digest(collection: str) -> str | None:
    """Return why yesterday's digest must wait, or None once `report_at` has passed and the day is ranked."""
    with transaction() as connection:
        found = find_collection(connection, collection)
        unranked = {state.day for state in list_days(connection, found) if not state.is_ranked}
    now = datetime.now(ZoneInfo(found.timezone))
    report_at, day = load_settings().of_collection(collection).report_at, now.date() - timedelta(1)
    if now.time() < report_at:
        return f"it is not due until {report_at:%H:%M} ({found.timezone})."
    return f"{day} has posts, but no ranking yet." if day in unranked else None


@retried_task
def record_outcome(collection: str, error: str | None) -> None:
    with transaction() as connection:
        record_run(connection, collection, error)
