"""`hottopic prune` and `hottopic forget`"""

import re
from datetime import timedelta
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.errors import HottopicError


def prune(
    older_than: Annotated[
        str, Option(metavar="DAYS", help="Keep this many days before today, as 90 or 90d.")
    ],
    collection: flags.CollectionName = "default",
) -> None:
    """Drop old posts and their features. Rankings, stories and the term history stay."""
    from hottopic.store.collections import find_collection
    from hottopic.store.database import transaction
    from hottopic.store.retention import prune_days

    if not (age := re.fullmatch(r"([1-9]\d{0,4}) ?(d|days?)?", older_than.strip().lower())):
        raise HottopicError(f"--older-than takes a number of days, such as 90 or 90d, not {older_than!r}.")
    with transaction() as connection:
        found = find_collection(connection, collection)
        before = found.today() - timedelta(int(age[1]))
        dropped = prune_days(connection, found, before)
    if dropped:
        rewrite_reports([collection])
    print(f"Dropped {dropped:,} posts from before {before}.")


def forget(
    post: Annotated[list[str] | None, Option(metavar="ID", help="A post, by its id.")] = None,
    key: Annotated[list[int] | None, Option(metavar="N", help="A post, by its post_key.")] = None,
    author: Annotated[list[str] | None, Option(metavar="NAME", help="All that an author posted.")] = None,
    collection: flags.OneOrAllCollections = None,
) -> None:
    """Remove a post or an author from the tables, reports and artifacts, and from later imports."""
    from hottopic.store.collections import select_collections
    from hottopic.store.database import transaction
    from hottopic.store.retention import forget_author, forget_post

    posts: list[str | int] = [*(post or ()), *(key or ())]
    if not posts and not author:
        raise HottopicError("Say what to forget: --post ID or --author NAME.")
    # Not in a flow, since Prefect would keep the name among the run's parameters.
    with transaction() as connection:
        collections = select_collections(connection, collection)
        removed = sum(forget_author(connection, each, name) for each in collections for name in author or ())
        removed += sum(forget_post(connection, collections, wanted) for wanted in posts)
    rewrite_reports([each.name for each in collections])
    print(f"Removed {removed:,} posts. Later imports will not bring them back.")


def rewrite_reports(collections: list[str]) -> None:
    from hottopic.cli.progress import show_progress
    from hottopic.services.orchestration import orchestration

    with show_progress(), orchestration("analyse"):
        from hottopic.flows.analyse import catch_up

        for name in collections:
            catch_up(name)
