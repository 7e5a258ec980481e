"""Between moments and a collection's days.

This is done in Python, because PostgreSQL may lack a zone's name, as some builds lack US/Eastern.
"""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from hottopic.store.collections import Collection


def find_day(collection: Collection, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(collection.timezone)).date()


def find_start(collection: Collection, day: date) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(collection.timezone)).astimezone(UTC)
