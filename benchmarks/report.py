"""Time publishing a day against its analysis, and search, with many days stored.

    python -m benchmarks.report POSTS [--posts 20000 100000 500000] [--days 365]

Two new days of each size are taken from the file, and the second is timed. The earlier days are copies of
the topics, evidence and search index of one day of 20,000 posts, without the posts, which publishing does not
read again. A story lasts four days, but three of the ten leading ones run all the time. Times are CPU seconds
of this process and of PostgreSQL.
"""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, Table

from benchmarks.scratch import enter_home
from hottopic.config.home import find_home
from hottopic.config.options import Options
from hottopic.connecting import connect
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.link import LINK_DAYS
from hottopic.pipeline.stored_links import link_days
from hottopic.posts import Batch
from hottopic.report.content import Report
from hottopic.report.publishing import publish_site
from hottopic.report.search.finding import search_stories
from hottopic.services.postgres import PrivatePostgres
from hottopic.store.analyses.tables import analyses, days, topics
from hottopic.store.collections import Collection, create_collection
from hottopic.store.database import query, snapshot, transaction
from hottopic.store.posts.saving import save_batch
from hottopic.store.publishing.evidence import Segment, list_index_states, mark_indexed
from hottopic.store.publishing.tables import distinctive_words, topic_evidence, word_blocks
from hottopic.tasks.analyse import run_stage

DAY = date(2025, 3, 12)
USUAL_POSTS = 20_000
SEARCHES = ("the", "obama", "nobel prize", "zzzzzz")
# Linking the copies would join them into stories that never end.
MARK_LINKED = f"""update analyses a set link_basis = array(
    select link_version from analyses where day between a.day - {LINK_DAYS} and a.day - 1 order by day)"""
ID_STEP = 1_000_000  # between the ids of a row's copies


class NoArtifacts:
    def replace(self, report: Report, run_id: UUID | None) -> None:
        pass

    def delete(self, day: date) -> None:
        pass

    def finish(self) -> None:
        pass


def measure_cpu() -> float:
    server = PrivatePostgres(find_home()).find_process()
    sessions = (
        [child for child in server.children() if "hottopic hottopic" in " ".join(child.cmdline())]
        if server
        else []
    )
    return time.process_time() + sum(sum(session.cpu_times()[:2]) for session in sessions)


@contextmanager
def timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = measure_cpu()
    yield
    seconds[stage] = measure_cpu() - start


def add_day(collection: Collection, posts: pa.Table, day: date) -> dict[str, float]:
    """Store the posts on that day, then analyse and publish it."""
    midnight = pa.scalar(datetime(day.year, day.month, day.day, tzinfo=UTC), posts["created_at"].type)
    times = pc.add(
        midnight, pc.subtract(posts["created_at"], pc.floor_temporal(posts["created_at"], unit="day"))
    )
    for name, column in (
        ("created_at", times),
        ("id", pc.binary_join_element_wise(str(day), posts["id"], "")),
    ):
        posts = posts.set_column(posts.column_names.index(name), name, column)
    with transaction() as connection:
        save_batch(connection, collection, Batch(posts))
    seconds: dict[str, float] = {}
    with timed(seconds, "analysis"):
        run_stage("rank", collection.name, day, Options(), False)
        with transaction() as connection:
            link_days(connection, collection)
    with timed(seconds, "publishing"):
        publish_site(collection.name, NoArtifacts())
    return seconds


def copy_rows(connection: Connection, table: Table, copies: int, **changes: str) -> None:
    """Copy the table's rows to that many earlier days. In `changes`, n is the copy's age."""
    names = [column.name for column in table.c]
    changes |= {name: f"{name} + n * {ID_STEP}" for name in ("analysis_id", "topic_id")} | {"day": "day - n"}
    values = ", ".join(changes.get(name, name) for name in names)
    source = f"select {values} from {table.name}, generate_series(1, {copies}) n"
    query(connection, f"insert into {table.name} ({', '.join(names)}) overriding system value {source}")


def fill_past(collection: Collection, copies: int) -> None:
    with transaction() as connection:
        copy_rows(connection, days, copies)
        copy_rows(connection, analyses, copies, published_at="null")
        # Filling the text index at once is many times faster than row by row.
        index = query(connection, "select pg_get_indexdef('topics_words_idx'::regclass)").scalar_one()
        query(connection, "drop index topics_words_idx")
        story = f"story_id + case when rank in (2, 5, 8) then 0 else (n + rank % 4) / 4 * {ID_STEP} end"
        copy_rows(connection, topics, copies, story_id=story)
        connection.exec_driver_sql(index)
        for table in (topic_evidence, distinctive_words):
            copy_rows(connection, table, copies)
        copy_rows(connection, word_blocks, copies, first_topic=f"first_topic + n * {ID_STEP}")
        query(connection, MARK_LINKED)
        query(connection, "analyze")
    with transaction() as connection:
        past = [DAY - timedelta(age) for age in range(1, copies + 1)]
        states = list_index_states(connection, collection, past)
        whole_days = [Segment(each.day, each.posts_state, each.topic_ids, 0, 1) for each in states]
        mark_indexed(connection, collection, whole_days)
    publish_site(collection.name, NoArtifacts())
    with transaction() as connection:
        query(connection, "analyze")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=lambda name: Path(name).resolve())
    parser.add_argument("--posts", type=int, nargs="+", default=[USUAL_POSTS, 100_000, 500_000])
    parser.add_argument("--days", type=int, default=365)
    arguments = parser.parse_args()
    posts = read_posts([arguments.file], ReadOptions()).posts
    enter_home()
    connect(may_create=True)
    with transaction() as connection:
        collection = create_collection(connection, "default")
    add_day(collection, posts.slice(0, USUAL_POSTS), DAY)
    fill_past(collection, arguments.days - 1)

    new_days = (DAY + timedelta(later) for later in count(1))
    for size in arguments.posts:
        # The first day of a size is a new peak for every story, which can rename some on earlier pages.
        for start in (size, 2 * size):
            chosen = posts.slice(start % max(len(posts) - size, 1), size)
            began = time.time()
            analysis, publishing = add_day(collection, chosen, next(new_days)).values()
        files = sum(path.stat().st_mtime > began for path in (find_home() / "reports").rglob("*.*"))
        cost = f"publishing {publishing:.2f} s ({publishing / analysis:.0%}), {files} files"
        print(f"{len(chosen):,} posts: analysis {analysis:.2f} s, {cost}")
    seconds: dict[str, float] = {}
    for words in SEARCHES:
        with timed(seconds, words), snapshot() as connection:
            found = search_stories(connection, collection, words, 20)
        print(f"search {words!r}: {seconds[words]:.2f} s, {len(found)} stories")


if __name__ == "__main__":
    main()
