"""`hottopic prune`"""

import re
from datetime import timedelta
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.republishing import rewrite_reports
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.store.posts.pruning import prune_days


def prune(
    older_than: Annotated[
        str, Option(metavar="DAYS", help="Keep this many days before today, as 90 or 90d.")
    ],
    collection: flags.CollectionName = "default",
) -> None:
    """Drop old posts and their features. Rankings, stories and the term history stay."""
    if not (age := re.fullmatch(r"([1-9]\d{0,4}) ?(d|days?)?", older_than.strip().lower())):
        raise HottopicError(f"--older-than takes a number of days, such as 90 or 90d, not {older_than!r}.")
    connect()
    with transaction() as connection:
        found = find_collection(connection, collection)
        before = found.today() - timedelta(int(age[1]))
        dropped = prune_days(connection, found, before)
    if dropped:
        rewrite_reports([collection])
    print(f"Dropped {dropped:,} posts from before {before}.")
