"""`hottopic forget`"""

import sys
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.republishing import rewrite_reports
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.forgetting import requests
from hottopic.forgetting.untraced import erase_all_quotes
from hottopic.report.wording import count
from hottopic.sources.handles import HANDLE, list_lookup_urls, resolve_handle
from hottopic.store.collections import Collection, select_collections
from hottopic.store.database import transaction
from hottopic.store.posts.forgetting.pruned import list_pruned_days

OLD_QUOTES_HELP = "On days that the first release pruned, drop every quoted title and rare word."


def forget(
    post: Annotated[list[str] | None, Option(metavar="ID", help="A post, by its id.")] = None,
    key: Annotated[list[int] | None, Option(metavar="N", help="A post, by its post_key.")] = None,
    author: Annotated[list[str] | None, Option(metavar="NAME", help="All that an author posted.")] = None,
    collection: flags.OneOrAllCollections = None,
    old_quotes: Annotated[bool, Option("--old-quotes", help=OLD_QUOTES_HELP)] = False,
) -> None:
    """Remove a post or an author from the tables, reports and artifacts, and from later imports."""
    posts: list[str | int] = [*(post or ()), *(key or ())]
    if not (posts or author or old_quotes):
        raise HottopicError("Say what to forget: --post ID or --author NAME.")
    connect()
    with transaction() as connection:
        collections = select_collections(connection, collection)
    only = collections[0] if collection else None
    problems: list[str] = []
    authors = [[name, *_find_accounts(name, collections, problems)] for name in author or ()]

    # Not in a flow, since Prefect would keep the name among the run's parameters.
    with transaction() as connection:
        forgotten = requests.forget(connection, only, authors, posts)
        for each in collections if old_quotes else ():
            erase_all_quotes(connection, each)
        untraced = sum(len(list_pruned_days(connection, each, with_traces=False)) for each in collections)
    # Even if nothing matched: an earlier `forget` may have been stopped before it reached the reports.
    rewrite_reports([each.name for each in collections], erases_events=True)

    if summary := _summarise(forgotten):
        print(summary)
    if untraced and old_quotes:
        print(f"Dropped the quoted titles and rare words of {count(untraced, 'pruned day')}.")
    elif untraced:
        print(
            f"{count(untraced, 'day')} that the first release pruned could be checked only against imported "
            "files that still exist. To drop all their quoted titles and rare words: "
            "hottopic forget --old-quotes",
            file=sys.stderr,
        )
    problems += [f"There is no post {wanted}, so it was not forgotten." for wanted in forgotten.unknown_posts]
    problems += [
        f"Nothing stored is by {name!r} or quotes them, so that name is only kept out of later imports. "
        "Check it against the author column of the posts view."
        for name in forgotten.unknown_authors
    ]
    if problems:
        raise HottopicError(" ".join(problems))


def _find_accounts(name: str, collections: list[Collection], problems: list[str]) -> list[str]:
    """Return the DIDs of a Bluesky handle, unless a stored post already shows whose it is."""
    if not HANDLE.fullmatch(handle := name.strip().removeprefix("@")):
        return []
    with transaction() as connection:
        if requests.has_handle(connection, collections, handle):
            return []
    try:
        urls = list_lookup_urls([each.name for each in collections])
        return [did for url in urls if (did := resolve_handle(url, handle))]
    except HottopicError as error:
        problems.append(f"The handle {handle} could not be looked up, so give its DID (did:plc:...): {error}")
        return []


def _summarise(forgotten: requests.Forgotten) -> str | None:
    parts = [
        wording.format(count(number, noun))
        for number, noun, wording in [
            (len(forgotten.post_keys), "post", "{}"),
            (forgotten.pruned_posts, "pruned post", "what was left of {}"),
            (forgotten.skipped_rows, "skipped row", "{}"),
        ]
        if number
    ]
    return f"Removed {' and '.join(parts)}. Later imports will not bring them back." if parts else None
