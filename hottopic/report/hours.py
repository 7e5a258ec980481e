"""The hours of a collection's day, and how many posts each has."""

from datetime import date, datetime, timedelta
from math import ceil
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.report.silences import HOUR, Hour
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.posts.loading import recall_posts


def find_span(collection: Collection, day: date) -> tuple[datetime, datetime]:
    """Return when the day begins and ends, in UTC."""
    return find_start(collection, day), find_start(collection, day + timedelta(1))


def list_hour_starts(collection: Collection, day: date) -> list[datetime]:
    """Return the local time at which each of the day's hours begins. A day can have 23 or 25."""
    start, end = find_span(collection, day)
    hours = ceil((end - start) / HOUR)  # clocks can change by half an hour
    return [(start + number * HOUR).astimezone(ZoneInfo(collection.timezone)) for number in range(hours)]


def count_recalled_hours(connection: Connection, collection: Collection, day: date) -> dict[date, list[Hour]]:
    """Return what `CoverageReader.read_hours` would get from a scan, if the day is still in memory."""
    if (posts := recall_posts(connection, collection, day)) is None:
        return {}
    times, start = posts["created_at"].filter(pc.invert(posts["is_date_only"])), find_start(collection, day)
    numbers = (times.cast(pa.int64()).to_numpy() // 10**6 - int(start.timestamp())) // HOUR.seconds
    hours = pa.table({"number": numbers, "at": times}).group_by("number", use_threads=False)
    rows = hours.aggregate([("at", "count"), ("at", "min"), ("at", "max")]).sort_by("number").to_pylist()
    return {
        day: [
            Hour(start + row["number"] * HOUR, row["at_count"], row["at_min"], row["at_max"]) for row in rows
        ]
    }
