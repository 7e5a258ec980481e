"""What a new day costs with a year stored, against two weeks; bytes per post; and the use of indexes.

    python -m benchmarks.year POSTS.jsonl.gz [--days 365] [--earlier-posts 2000] [--home FOLDER]

The last two weeks and the new days have 20,000 posts each, drawn from the file, and the sizes are theirs.
Earlier days are smaller, so that it takes minutes. With more --earlier-posts, --home keeps the stored year.
"""

import os
import re
import statistics
import sys
from argparse import ArgumentParser
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from benchmarks.process_cost import ROOT, measure_process
from benchmarks.scratch import enter_home, start_prefect, use_database
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.home import find_home
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.services.prefect_server import PrivatePrefect
from hottopic.store.database import open_cursor, query, transaction

POSTS_A_DAY = 20_000
POSTS_A_RUN = 1_000_000
NEW_DAYS = 3
LAST_DAY = date(2025, 3, 16)  # the day that the documented queries ask about
HOTTOPIC = [sys.executable, "-m", "hottopic"]
BIG_TABLES = {"stored_posts", "post_vectors", "assignments", "topics"}


def write_days(posts: pa.Table, days: list[date], size: int = POSTS_A_DAY) -> str:
    tables = []
    for day in days:
        drawn = posts.take(np.random.default_rng(day.toordinal()).choice(len(posts), size, replace=False))
        hours = pc.subtract(drawn["created_at"], pc.floor_temporal(drawn["created_at"], unit="day"))
        times = pc.add(pa.scalar(day).cast(drawn["created_at"].type), hours)
        ids = pc.binary_join_element_wise(f"{day:%y%m%d}", drawn["id"], "")
        tables.append(drawn.set_column(0, "id", ids).set_column(1, "created_at", times))
    path = Path("days.parquet").resolve()
    parquet.write_table(pa.concat_tables(tables), path)
    return str(path)


def find_last_day() -> date | None:
    with transaction() as connection:
        return query(connection, "select max(day) from analyses where published_at is not null").scalar()


def fill(posts: pa.Table, count: int, earlier_posts: int) -> None:
    done = find_last_day() or date.min
    for ages, size in ((range(HISTORY_DAYS, count), earlier_posts), (range(HISTORY_DAYS), POSTS_A_DAY)):
        days = [day for age in reversed(ages) if (day := LAST_DAY - timedelta(age)) > done]
        for start in range(0, len(days), step := POSTS_A_RUN // size):
            measure_process([*HOTTOPIC, "run", write_days(posts, days[start : start + step], size)])


def check_plans() -> None:
    with transaction() as connection:
        for statement in re.findall(r"```sql\n(.*?)```", (ROOT / "docs/sql.md").read_text(), re.DOTALL):
            plan = "\n".join(
                row for (row,) in open_cursor(connection).execute(f"explain analyze {statement}".encode())
            )
            scanned = BIG_TABLES & set(re.findall(r"Seq Scan on (\w+)", plan))
            verdict = f"SCANS {', '.join(scanned)}" if scanned else "indexed"
            print(f"{verdict}, {plan.rpartition('Execution Time: ')[2]}: {statement.splitlines()[0]}")


def print_sizes() -> None:
    with transaction() as connection:
        posts = query(connection, "select sum(posts) from days").scalar_one()
        sizes = query(connection, "select relname, pg_total_relation_size(relid) from pg_stat_user_tables")
        per_post = {name: size / posts for name, size in sizes}
    parts = ", ".join(f"{name} {size:.0f}" for name, size in per_post.items() if size >= 1)
    print(f"{posts:,} posts, {sum(per_post.values()):,.0f} bytes each with indexes: {parts}")
    site = sum(path.stat().st_size for path in (find_home() / "reports").rglob("*.*"))
    print(f"The site takes {site / posts:,.0f} bytes a post")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=lambda name: Path(name).resolve())
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--earlier-posts", type=int, default=2000)
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    posts = read_posts([arguments.posts], ReadOptions()).posts.select(["id", "created_at", "text", "author"])
    home = enter_home(arguments.home)
    start_prefect()
    os.environ["HOTTOPIC_COLLECTION"] = "demo"
    stored_days = {"fortnight": HISTORY_DAYS, "year": arguments.days}

    def switch_to(name: str) -> None:
        """Each database has its own reports, and they share the servers."""
        os.environ["HOTTOPIC_HOME"] = str(home)
        use_database(name)
        os.environ.update(PrivatePrefect(home).client_environment(), HOTTOPIC_HOME=str(home / name))

    for name, count in stored_days.items():
        switch_to(name)
        fill(posts, count, arguments.earlier_posts)

    seconds: dict[str, dict[str, list[float]]] = {"run": {}, "top": {}}
    for _ in range(NEW_DAYS):
        for name in stored_days:
            switch_to(name)
            new_day = write_days(posts, [(find_last_day() or LAST_DAY) + timedelta(1)])
            for command in (["run", new_day], ["top"]):
                seconds[command[0]].setdefault(name, []).append(
                    measure_process([*HOTTOPIC, *command]).seconds
                )
    for command_name, times in seconds.items():
        short, long = (statistics.median(times[name]) for name in stored_days)
        print(f"{command_name}: two weeks {short:.2f} s, a year {long:.2f} s: {long / short:.2f} times")
    check_plans()
    switch_to("fortnight")
    print_sizes()


if __name__ == "__main__":
    main()
