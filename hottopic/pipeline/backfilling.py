"""What precedes and follows the ranking of past days with new settings."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from hottopic.config.choices import Choices
from hottopic.config.settings import Settings
from hottopic.errors import HottopicError
from hottopic.pipeline.batches import DayBatch
from hottopic.pipeline.collections import remember_method, settle_collection
from hottopic.pipeline.planning import check_days
from hottopic.store.analyses.days import find_first_open_day, list_days, show_method
from hottopic.store.collections import Collection
from hottopic.store.posts.timezones import change_timezone


def prepare_backfill(
    connection: Connection,
    collection: Collection,
    first: date,
    last: date,
    flags: Choices,
    settings: Settings,
) -> list[DayBatch]:
    """Move the collection to the chosen zone, and return the days in the range, singly."""
    settled = settle_collection(collection, flags, settings)
    afterwards = settle_collection(replace(collection, timezone=settled.timezone), Choices(), settings)
    if afterwards.timezone != settled.timezone:  # every later run would be refused
        raise HottopicError(
            f"First change the zone {afterwards.timezone} in {settings.path} or HOTTOPIC_TIMEZONE."
        )
    if settled.timezone != collection.timezone:
        collection = change_timezone(connection, collection, settled.timezone)
    states = [state for state in list_days(connection, collection) if first <= state.day <= last]
    check_days(states, settled.options)
    return [DayBatch([state.day], settled.options, state.posts) for state in states]


def finish_backfill(
    connection: Connection, collection: Collection, days: list[date], flags: Choices, settings: Settings
) -> None:
    """Make the chosen method the collection's, for these days, the open ones and those to come."""
    method = settle_collection(collection, flags, settings).options.method
    collection = remember_method(connection, collection, method, flags)
    first_open = find_first_open_day(connection, collection)
    open_days = [state.day for state in list_days(connection, collection) if state.day >= first_open]
    show_method(connection, collection, days + open_days)
