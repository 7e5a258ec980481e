"""`forget` with one target and with ten, before and after `prune`, against the analysis of the same posts.

python -m benchmarks.deleting POSTS.jsonl

The times are those of the database's work in one process, without writing the pages again.
"""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from sqlalchemy import Connection

from benchmarks.scratch import enter_home, use_database
from hottopic.config.options import Options
from hottopic.forgetting.requests import forget
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.pipeline.stored_batches import rank_days
from hottopic.store.analyses.days import list_days
from hottopic.store.collections import create_collection
from hottopic.store.database import query, transaction
from hottopic.store.posts.pruning import prune_days

MANY = 10


@contextmanager
def timing(what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - start:.2f} s", flush=True)


def pick_values(connection: Connection, column: str) -> list[str]:
    """Return values that only one post has, so that ten targets remove about ten times as much as one."""
    single = f"select {column} from posts where {column} notnull group by 1 having count(*) = 1"
    return list(query(connection, f"{single} order by md5({column}) limit {MANY}").scalars())


def time_forgetting(state: str, authors: list[str], ids: list[str]) -> None:
    for many in (1, MANY):
        requests = {"author": ([[name] for name in authors[:many]], []), "post": ([], ids[:many])}
        for kind, (names, posts) in requests.items():
            if names or posts:
                with (
                    transaction() as connection,
                    timing(f"forget, {state}, --{kind} x {len(names or posts)}"),
                ):
                    forget(connection, None, names, posts)
                    connection.rollback()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=lambda name: Path(name).resolve())
    path = parser.parse_args().posts
    enter_home()
    use_database("deleting")
    with transaction() as connection:
        collection = create_collection(connection, "default")
        store_file(connection, collection, path, ReadOptions())
        days = [(state.day, Options()) for state in list_days(connection, collection)]
        authors, ids = pick_values(connection, "author"), pick_values(connection, "id")
    with timing(f"analysis of {len(days):,} days"):
        list(rank_days(collection.name, days, is_backfill=False))
    time_forgetting("stored", authors, ids)
    with timing("prune"), transaction() as connection:
        prune_days(connection, collection, date.max)
    time_forgetting("pruned", authors, ids)


if __name__ == "__main__":
    main()
