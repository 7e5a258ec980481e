"""`hottopic forget`"""

from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.republishing import rewrite_reports
from hottopic.errors import HottopicError
from hottopic.store.collections import select_collections
from hottopic.store.database import transaction
from hottopic.store.posts.retention import forget_author, forget_post


def forget(
    post: Annotated[list[str] | None, Option(metavar="ID", help="A post, by its id.")] = None,
    key: Annotated[list[int] | None, Option(metavar="N", help="A post, by its post_key.")] = None,
    author: Annotated[list[str] | None, Option(metavar="NAME", help="All that an author posted.")] = None,
    collection: flags.OneOrAllCollections = None,
) -> None:
    """Remove a post or an author from the tables, reports and artifacts, and from later imports."""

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
