"""What comes before and after the flow of `hottopic run`."""

import sys
from pathlib import Path

from hottopic.cli.terminal import print_top
from hottopic.config.settings import Choices, find_home, load_settings
from hottopic.errors import HottopicError
from hottopic.importing.files import read_batches
from hottopic.importing.options import ReadOptions
from hottopic.store.collections import find_collection, has_rows, open_collection
from hottopic.store.database import snapshot, transaction
from hottopic.store.queries.top import load_top

TOPICS_SHOWN = 10


def check_run(name: str, choices: Choices, files: list[Path], reading: ReadOptions) -> None:
    """Refuse a bad choice or a lone unreadable file now, rather than after Prefect's slow start."""
    if len(files) == 1:
        next(read_batches(files[0], reading), None)
    with transaction() as connection:
        collection = open_collection(connection, name, choices)
        has_sources = load_settings().of_collection(name).sources
        if not (files or has_sources or has_rows(connection, collection, "days")):
            raise HottopicError(
                f"{name!r} has no posts and no sources. Give a file (hottopic run FILE), "
                "or set up sources (hottopic init)."
            )


def print_latest(name: str, choices: Choices) -> None:
    with snapshot() as connection:
        collection = find_collection(connection, name)
        method = collection.choose_options(choices).method
        beside = None if method == collection.method else method
        try:
            top = load_top(connection, collection, None, TOPICS_SHOWN, beside)
        except HottopicError:
            print("No day is ranked yet.", file=sys.stderr)
            return
    print_top(top)
    if beside:
        print(
            f"\nThis ranking by {beside} is stored beside that by {collection.method}, "
            f"which the reports show. To switch: hottopic backfill --collection '{name}' --method {beside}",
            file=sys.stderr,
        )
    else:
        print(f"\nReports: {(find_home() / 'reports' / name / 'index.html').as_uri()}", file=sys.stderr)
