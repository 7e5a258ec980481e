"""Counting a day's posts by the hour while they are still in memory, which spares the database a scan."""

from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.report.silences import HOUR, Hour
from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_start
from hottopic.store.posts.loading import recall_posts


def count_recalled_hours(connection: Connection, collection: Collection, day: date) -> dict[date, list[Hour]]:
    """Return what `CoverageReader.read_hours` would, or nothing if the day is not in memory."""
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
