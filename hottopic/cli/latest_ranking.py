"""The ranking that `run` and `backfill` print at their end."""

import sys

from hottopic.cli.terminal import print_top
from hottopic.config.settings import Choices, find_home, load_settings
from hottopic.errors import HottopicError
from hottopic.pipeline.collections import settle_collection
from hottopic.report.top import load_top
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot


def print_latest(name: str, choices: Choices) -> None:
    settings = load_settings()
    with snapshot() as connection:
        collection = find_collection(connection, name)
        method = settle_collection(collection, choices, settings).options.method
        beside = None if method == collection.method else method
        try:
            top = load_top(connection, collection, None, None, beside)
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
