"""Deciding what is due, and recording how a run ended."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from hottopic.cluster import find_method
from hottopic.config.options import Options
from hottopic.config.settings import Choices, find_settings_file, load_settings
from hottopic.errors import HottopicError
from hottopic.store.analyses.days import find_first_open_day, list_days, show_method
from hottopic.store.collections import find_collection, record_run, remember_method
from hottopic.store.database import transaction
from hottopic.store.posts.timezones import change_timezone
from hottopic.tasks.policy import retried_task


@retried_task
def plan_days(collection: str, choices: Choices) -> list[tuple[date, Options]]:
    """Return the days that are new, changed or still open, by their own method and by a chosen one."""
    with transaction() as connection:
        found = find_collection(connection, collection)
        chosen = found.choose_options(choices)
        first_open = find_first_open_day(connection, found)
        states = list_days(connection, found)
        if chosen.method != found.method:
            states += list_days(connection, found, chosen.method)
    due = [state for state in dict.fromkeys(states) if state.is_stale or state.day >= first_open]
    if choices.method:
        find_method(chosen.method).check(max((state.posts for state in due), default=0), chosen)
    options = {state.method: found.choose_options(Choices(method=state.method)) for state in due}
    options[chosen.method] = chosen
    return [(state.day, options[state.method]) for state in due]


@retried_task
def plan_backfill(
    collection: str, first: date | None, last: date | None, choices: Choices
) -> tuple[list[date], Options]:
    """Move the collection to the chosen zone, and return the days in the range and the options for them."""
    with transaction() as connection:
        found = find_collection(connection, collection)
        configured = load_settings().of_collection(collection).timezone
        timezone = choices.timezone or configured
        if configured not in (None, timezone):  # every later run would be refused
            raise HottopicError(
                f"First change the zone {configured} in {find_settings_file()} or HOTTOPIC_TIMEZONE."
            )
        if timezone and timezone != found.timezone:
            found = change_timezone(connection, found, timezone)
        options = found.choose_options(choices)
        states = [s for s in list_days(connection, found) if (first or s.day) <= s.day <= (last or s.day)]
        find_method(options.method).check(max((state.posts for state in states), default=0), options)
    return [state.day for state in states], options


@retried_task
def adopt_method(collection: str, days: list[date], choices: Choices) -> None:
    """Make the chosen method the collection's, for these days, the open ones and those to come."""
    with transaction() as connection:
        found = find_collection(connection, collection)
        found = remember_method(connection, found, found.choose_options(choices).method, choices)
        first_open = find_first_open_day(connection, found)
        open_days = [state.day for state in list_days(connection, found) if state.day >= first_open]
        show_method(connection, found, days + open_days)


@retried_task
def is_digest_due(collection: str) -> bool:
    """Whether `report_at` has passed, and yesterday is ranked if it has posts."""
    with transaction() as connection:
        found = find_collection(connection, collection)
        unranked = {state.day for state in list_days(connection, found) if not state.is_ranked}
    now = datetime.now(ZoneInfo(found.timezone))
    report_at = load_settings().of_collection(collection).report_at
    return now.time() >= report_at and now.date() - timedelta(1) not in unranked


@retried_task
def record_outcome(collection: str, error: str | None) -> None:
    with transaction() as connection:
        record_run(connection, collection, error)
