"""Made-up posts, and shortcuts to store and read them."""

import csv
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

import pyarrow as pa

from hottopic.posts import POST_SCHEMA, Batch
from hottopic.store.database import open_cursor, transaction
from hottopic.store.posts.saving import save_batch

WEEK = Path(__file__).parent.parent / "examples" / "week.csv"
MONDAY = date(2025, 3, 10)
NOON = datetime(2025, 3, 10, 12, tzinfo=UTC)


def post(id, text="some words", **fields):
    usual = {"namespace": "x", "created_at": NOON, "is_date_only": False, "seen_at": NOON}
    return usual | {"id": id, "text": text} | fields


def table(*posts):
    return pa.Table.from_pylist(list(posts), POST_SCHEMA)


def save(collection, *posts):
    with transaction() as connection:
        return save_batch(connection, collection, Batch(table(*posts)))


@cache
def read_week():
    with WEEK.open(newline="") as file:
        return list(csv.DictReader(file))


def week_rows(*days):
    wanted = tuple(str(MONDAY + timedelta(day)) for day in days)
    return [row for row in read_week() if row["created_at"].startswith(wanted)]


def week_posts(*days):
    return [
        post(
            row["id"],
            row["text"],
            author=row["author"],
            created_at=datetime.fromisoformat(row["created_at"]),
            likes=int(row["likes"]),
        )
        for row in week_rows(*days)
    ]


def write_days(path, *days):
    """Write some days of the made-up week, counted from 0, as a CSV file."""
    with Path(path).open("w", newline="") as file:
        writer = csv.DictWriter(file, read_week()[0])
        writer.writeheader()
        writer.writerows(week_rows(*days))
    return Path(path).resolve()


def select(sql, *values):
    with transaction() as connection:
        return open_cursor(connection).execute(sql, values or None).fetchall()


RANKINGS = """
    select h.day, h.rank, h.title, h.posts, array_agg(t.post_id order by t.post_id)
    from hot_topics h join topic_posts t using (topic_id)
    where h.collection = %s and t.is_primary
    group by 1, 2, 3, 4 order by 1, 2"""


def stored_rankings(collection="default"):
    return select(RANKINGS, collection)


def expected_rankings(*paths, timezone="UTC", **options):
    """What the analysis in memory makes of the files, in the shape of `stored_rankings`."""
    from hottopic.config.options import Options
    from hottopic.importing.files import read_posts
    from hottopic.importing.options import ReadOptions
    from hottopic.pipeline.memory import analyse_days

    rankings = []
    for day in analyse_days(read_posts(paths, ReadOptions()).posts, timezone, Options(**options)):
        placed = list(zip(day.posts["id"].to_pylist(), day.rank_posts().to_pylist(), strict=True))
        for topic in day.ranking.topics.to_pylist():
            ids = sorted(id for id, rank in placed if rank == topic["rank"])
            rankings.append((day.day, topic["rank"], topic["title"], topic["posts"], ids))
    assert rankings
    return rankings


def analyse(collection="default", is_backfill=False, **choices):
    """Run what is due with no Prefect around it. Returns the steps that had work, by day counted from 0."""
    from hottopic.config.settings import Choices
    from hottopic.tasks.analyse import STAGE_TASKS
    from hottopic.tasks.plan import plan_days

    worked = {}
    for due in plan_days.fn(collection, Choices(**choices)):
        [day], options = due.days, due.options
        for stage, task in STAGE_TASKS.items():
            if task.fn(stage, collection, day, options, is_backfill).name != "Cached":
                worked.setdefault((day - MONDAY).days, []).append(stage)
    return worked
