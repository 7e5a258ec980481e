"""Deciding which stored days to analyse, and with which options."""

from sqlalchemy import Connection

from hottopic.config.choices import Choices
from hottopic.config.options import Options
from hottopic.config.settings import Settings
from hottopic.pipeline.batches import DayBatch
from hottopic.pipeline.collections import check_choice, settle_collection
from hottopic.store.analyses.days import DayState, find_first_open_day, list_days
from hottopic.store.collections import Collection


def list_due_days(
    connection: Connection, collection: Collection, flags: Choices, settings: Settings
) -> list[DayBatch]:
    """Return, singly, the days that are new, changed or open, by their own method and by a chosen one."""
    chosen = settle_collection(collection, flags, settings).options
    first_open = find_first_open_day(connection, collection)
    states = list_days(connection, collection)
    if chosen.method != collection.method:
        states += list_days(connection, collection, chosen.method)
    due = [state for state in dict.fromkeys(states) if state.is_stale or state.day >= first_open]
    if flags.method:
        check_days(due, chosen)
    options = {
        method: settle_collection(collection, Choices(method=method), settings).options
        for method in {state.method for state in due}
    }
    options[chosen.method] = chosen
    return [DayBatch([state.day], options[state.method], state.posts, state.is_stale) for state in due]


def check_days(states: list[DayState], options: Options) -> None:
    """Hear the method's refusal before any day is worked on."""
    check_choice(max((state.posts for state in states), default=0), options)
