"""Importing a file against a bare COPY and upsert of its rows; then a grown, an overlapping and a larger one.

python -m benchmarks.loading POSTS.jsonl.gz [--copies 10]
"""

import io
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from benchmarks.process_cost import measure_process
from benchmarks.runs import NEW_SHARE
from benchmarks.scratch import enter_home, use_database
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions

COLUMNS = ["id", "created_at", "text", "author", "reposts", "replies", "likes"]
IMPORT = """
import sys, pathlib
from hottopic.connecting import connect
from hottopic.importing.options import ReadOptions
from hottopic.store.collections import create_collection
from hottopic.store.database import transaction
from hottopic.intake.files import store_file
connect()
with transaction() as connection:
    store_file(connection, create_collection(connection, "default"), pathlib.Path(sys.argv[1]), ReadOptions())
"""


def time_bare_upsert(posts: pa.Table) -> float:
    """Time only the database's work: the rows are CSV in memory before the clock starts."""
    rows = io.BytesIO()
    csv.write_csv(posts, rows)
    with psycopg.connect(use_database("bare")) as connection:
        connection.execute(
            """create table posts (id text primary key, created_at timestamptz, text text, author text,
                                   reposts bigint, replies bigint, likes bigint);
               create temp table staged (like posts)"""
        )
        start = time.perf_counter()
        with connection.cursor().copy("copy staged from stdin (format csv, header)") as copy:
            copy.write(rows.getbuffer())
        connection.execute(
            """insert into posts select * from staged on conflict (id) do update
               set reposts = excluded.reposts, replies = excluded.replies, likes = excluded.likes"""
        )
        connection.commit()
        return time.perf_counter() - start


def write_copies(posts: pa.Table, copies: int, path: Path) -> None:
    with csv.CSVWriter(path, posts.schema) as writer:
        for copy in range(copies):
            writer.write_table(
                posts.set_column(0, "id", pc.binary_join_element_wise(posts["id"], str(copy), "-"))
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=lambda name: Path(name).resolve())
    parser.add_argument("--copies", type=int, default=10, help="of the posts in the larger file; 0 for none")
    arguments = parser.parse_args()
    home = enter_home()
    posts = read_posts([arguments.posts], ReadOptions()).posts.select(COLUMNS)
    bare = time_bare_upsert(posts)
    print(f"bare COPY and upsert, {len(posts):,} posts: {bare:.1f} s")

    def time_import(what: str, database: str, path: Path, copies: int = 1) -> None:
        use_database(database)
        cost = measure_process([sys.executable, "-c", IMPORT, str(path)])
        print(
            f"{what} as a whole process, {copies * len(posts):,} posts: {cost.seconds:.1f} s, "
            f"{cost.seconds / copies / bare:.2f} times the bare cost per post, {cost.peak_mb:,.0f} MB"
        )

    time_import("import", "imported", arguments.posts)
    csv.write_csv(posts, home / "again.csv")
    time_import("import of another export of the same posts", "imported", home / "again.csv")
    grown, earlier = home / "grown.csv", round(len(posts) * (1 - NEW_SHARE))
    csv.write_csv(posts.slice(0, earlier), grown)
    use_database("grown")
    measure_process([sys.executable, "-c", IMPORT, str(grown)])
    csv.write_csv(posts, grown)
    time_import(f"import of a file that has grown by {len(posts) - earlier:,} posts", "grown", grown)
    if arguments.copies > 1:
        write_copies(posts, arguments.copies, home / "copies.csv")
        time_import("import", "larger", home / "copies.csv", arguments.copies)


if __name__ == "__main__":
    main()
