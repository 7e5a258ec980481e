"""Deciding which stored days to analyse, and with which options."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from hottopic.config.choices import Choices
from hottopic.config.options import Options
from hottopic.config.settings import Settings
from hottopic.errors import HottopicError
from hottopic.pipeline.collections import remember_method, settle_collection
from hottopic.pipeline.stages import check_options
from hottopic.store.analyses.days import DayState, find_first_open_day, list_days, show_method
from hottopic.store.collections import Collection
from hottopic.store.posts.timezones import change_timezone


def list_due_days(
    connection: Connection, collection: Collection, flags: Choices, settings: Settings
) -> list[tuple[date, Options]]:
    """Return the days that are new, changed or still open, by their own method and by a chosen one."""
    chosen = settle_collection(collection, flags, settings).options
    first_open = find_first_open_day(connection, collection)
    states = list_days(connection, collection)
    if chosen.method != collection.method:
        states += list_days(connection, collection, chosen.method)
    due = [state for state in dict.fromkeys(states) if state.is_stale or state.day >= first_open]
    if flags.method:
        _check_days(due, chosen)
    options = {
        method: settle_collection(collection, Choices(method=method), settings).options
        for method in {state.method for state in due}
    }
    options[chosen.method] = chosen
    return [(state.day, options[state.method]) for state in due]


def prepare_backfill(
    connection: Connection,
    collection: Collection,
    first: date,
    last: date,
    flags: Choices,
    settings: Settings,
) -> tuple[list[date], Options]:
    """Move the collection to the chosen zone, and return the days in the range and the options for them."""
    settled = settle_collection(collection, flags, settings)
    afterwards = settle_collection(replace(collection, timezone=settled.timezone), Choices(), settings)
    if afterwards.timezone != settled.timezone:  # every later run would be refused
        raise HottopicError(
            f"First change the zone {afterwards.timezone} in {settings.path} or HOTTOPIC_TIMEZONE."
        )
    if settled.timezone != collection.timezone:
        collection = change_timezone(connection, collection, settled.timezone)
    states = [state for state in list_days(connection, collection) if first <= state.day <= last]
    _check_days(states, settled.options)
    return [state.day for state in states], settled.options


def finish_backfill(
    connection: Connection, collection: Collection, days: list[date], flags: Choices, settings: Settings
) -> None:
    """Make the chosen method the collection's, for these days, the open ones and those to come."""
    method = settle_collection(collection, flags, settings).options.method
    collection = remember_method(connection, collection, method, flags)
    first_open = find_first_open_day(connection, collection)
    open_days = [state.day for state in list_days(connection, collection) if state.day >= first_open]
    show_method(connection, collection, days + open_days)


def _check_days(states: list[DayState], options: Options) -> None:
    """Hear the method's refusal before any day is worked on."""
    check_options(max((state.posts for state in states), default=0), options)
