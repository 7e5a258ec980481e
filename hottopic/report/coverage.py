"""Reading what is missing of a day's posts."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.report.content import Coverage, Silence
from hottopic.report.silences import NEARBY_DAYS, Hour, find_silences, list_empty_spans
from hottopic.store.collections import Collection
from hottopic.store.crawls.gaps import list_gaps
from hottopic.store.crawls.local_days import find_start
from hottopic.store.crawls.progress import list_unread
from hottopic.store.publishing.pages import read_silences
from hottopic.store.queries.days import list_hours

MIN_TIMED_SHARE = 0.9  # with more posts that have only a date, the times do not describe the day


def read_coverage(
    connection: Connection, collection: Collection, day: date, posts: int, hours: list[Hour] | None = None
) -> Coverage:
    """Return what is missing of a day with this many posts. Passing its `hours` saves a query."""
    zone = ZoneInfo(collection.timezone)
    gaps, unread = list_gaps(connection, collection, day), list_unread(connection, collection, day)
    # Finding the silences takes a scan of the day's posts, so they are kept with its page.
    if (kept := read_silences(connection, collection, day)) is not None:
        silences = [Silence(*map(datetime.fromisoformat, span)) for span in kept]
    else:
        hours = read_hours(connection, collection, day)[day] if hours is None else hours
        is_timed = sum(hour.posts for hour in hours) >= MIN_TIMED_SHARE * posts
        silences = _find_silences(connection, collection, day, hours) if is_timed else []

    def is_explained(silence: Silence) -> bool:
        return any(source.read_until < silence.ends_at for source in unread) or any(
            gap.starts_at < silence.ends_at and gap.ends_at > silence.starts_at for gap in gaps
        )

    return Coverage(
        day,
        [
            replace(gap, starts_at=gap.starts_at.astimezone(zone), ends_at=gap.ends_at.astimezone(zone))
            for gap in gaps
        ],
        [replace(source, read_until=source.read_until.astimezone(zone)) for source in unread],
        [
            Silence(silence.starts_at.astimezone(zone), silence.ends_at.astimezone(zone))
            for silence in silences
            if not is_explained(silence)
        ],
    )


def read_hours(connection: Connection, collection: Collection, *days: date) -> dict[date, list[Hour]]:
    """Return each day's hours that have posts."""
    hours = defaultdict(list)
    for row in list_hours(connection, collection, days, find_start(collection, days[0])):
        hours[row.day].append(Hour(row.hour, row.posts, row.first_at, row.last_at))
    return hours


def _find_silences(
    connection: Connection, collection: Collection, day: date, hours: list[Hour]
) -> list[Silence]:
    today = collection.today()
    start, end = find_start(collection, day), find_start(collection, day + timedelta(1))
    spans = list_empty_spans(hours, start, end)
    if not [span for span in spans if day < today or span.ends_at < end]:
        return []  # as on most days, which spares a scan of the nearby ones
    finished = [other for offset in NEARBY_DAYS if (other := day + timedelta(offset)) < today]
    nearby = read_hours(connection, collection, *finished) if finished else {}
    silences = find_silences(hours, start, end, nearby, ZoneInfo(collection.timezone))
    return [silence for silence in silences if day < today or silence.ends_at < end]
