"""Carrying out a request to forget an author or a post."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from operator import or_

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, exists, func, select

from hottopic.errors import HottopicError
from hottopic.forgetting.untraced import erase_recovered, recover_posts
from hottopic.store.collections import Collection, list_collections, lock_posts
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.posts.deletion import Cause, delete_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.forgetting import search
from hottopic.store.posts.forgetting.aliases import ban_by_words, ban_revealed_names
from hottopic.store.posts.forgetting.bans import Bans, ban_copies, ban_names, ban_originals, save_bans
from hottopic.store.posts.forgetting.pruned import erase_pruned
from hottopic.store.posts.forgetting.search import Candidates, Hits, search_posts
from hottopic.store.posts.forgetting.targets import Target, find_author, find_post
from hottopic.store.posts.forgetting.traces import NOTHING, combine
from hottopic.store.posts.skipped_rows import blank_skips
from hottopic.store.posts.tables import is_among, stored_posts


@dataclass
class Forgotten:
    """What a request found."""

    post_keys: set[int] = field(default_factory=set)
    pruned_keys: set[int] = field(default_factory=set)
    recovered_posts: int = 0  # of untraced days, found in their files
    skipped_rows: int = 0
    unknown_authors: list[str] = field(
        default_factory=list
    )  # they match nothing, but are banned all the same
    unknown_posts: list[str | int] = field(default_factory=list)

    @property
    def pruned_posts(self) -> int:
        return len(self.pruned_keys) + self.recovered_posts


def forget(
    connection: Connection,
    only: Collection | None,
    authors: Sequence[Sequence[str]] = (),
    posts: Sequence[str | int] = (),
) -> Forgotten:
    """Remove posts with all that reposts or quotes them, and keep them out from now on.

    Parameters
    ----------
    only : the collection to do it in, or None for all, also those that are made later.
    authors : for each author, their name and then any others that they are known by.
    posts : ids of posts, or as numbers their post_keys.
    """
    if not all(name.strip().removeprefix("@").partition("@")[0] for names in authors for name in names):
        raise HottopicError("--author needs a name.")
    collections = [
        lock_posts(connection, each) for each in ([only] if only else list_collections(connection))
    ]
    # All are looked for before any is removed, since one may be a repost of another.
    by_author = {names[0]: find_author(connection, collections, names) for names in authors}
    by_post = {wanted: find_post(connection, collections, wanted) for wanted in posts}
    total = Forgotten()
    for name, target in by_author.items():
        if not _forget_target(connection, only, collections, target, total):
            total.unknown_authors.append(name)
    for wanted, target in by_post.items():
        if not _forget_target(connection, only, collections, target, total):
            total.unknown_posts.append(wanted)
    return total


def has_handle(connection: Connection, collections: list[Collection], handle: str) -> bool:
    """Tell whether a stored post shows which account has this handle."""
    posts = stored_posts.c
    is_theirs = (func.lower(posts.handle) == handle.lower()) | (func.lower(posts.author) == handle.lower())
    in_collections = is_among(posts.collection_id, (each.collection_id for each in collections))
    return bool(
        connection.scalar(select(exists().where(in_collections, is_theirs, posts.platform == "bluesky")))
    )


def _forget_target(
    connection: Connection,
    only: Collection | None,
    collections: list[Collection],
    target: Target,
    total: Forgotten,
) -> bool:
    """Remove and ban the target, adding what went to the total. Returns whether anything matched it."""
    originals = target.hits + _find_twins(connection, collections, target.hits)
    bans = reduce(or_, (ban_originals(each.traces) for each in originals), ban_names(target.name_digests))
    found_before = total.recovered_posts + total.skipped_rows
    for collection in collections:
        recovered, bans = recover_posts(connection, collection, target, bans)
        for day, posts in recovered.items():
            erase_recovered(connection, collection, day, posts)
            total.recovered_posts += len(posts)
    if not bans:
        return False
    copies, bans = _find_copies(connection, collections, target, originals, bans)
    save_bans(connection, only, bans)
    for collection in collections:
        hits = [each for each in originals + copies if each.collection == collection]
        _remove(connection, collection, hits, total)
        total.skipped_rows += blank_skips(connection, collection, bans)
    return bool(originals or copies) or total.recovered_posts + total.skipped_rows > found_before


def _remove(connection: Connection, collection: Collection, hits: list[Hits], total: Forgotten) -> None:
    stored = {key for each in hits if each.posts is not None for key in each.keys}
    delete_posts(connection, collection, sorted(stored), Cause.FORGOTTEN)
    drop_empty_days(connection, collection)
    total.post_keys |= stored

    pruned: dict[date, set[int]] = defaultdict(set)
    for each in hits:
        if each.posts is None:
            pruned[each.day] |= set(each.keys) - total.pruned_keys
    for day, keys in pruned.items():
        with corrections_lifted(connection, collection, day, is_forgetting=True):
            erase_pruned(connection, collection, day, sorted(keys))
        total.pruned_keys |= keys


def _find_twins(connection: Connection, collections: list[Collection], hits: list[Hits]) -> list[Hits]:
    """Find the same posts under other ids: renumbered, read in another zone, or without their authors."""
    if not hits:
        return []
    bans = reduce(or_, (ban_originals(each.traces) for each in hits))
    texts = search.hashing_to(np.concatenate([each.traces["text"] for each in hits]), "text")
    with_hits = {each.collection.name for each in hits}
    elsewhere = [each for each in collections if each.name not in with_hits]
    twins = list(search_posts(connection, elsewhere, texts, bans.find_look_alikes))

    # Beside the posts themselves, a look-alike is somebody else's unless it has the very author and time.
    def sign(traces: pa.Table) -> np.ndarray:
        return combine(*(traces[name].to_numpy() for name in ("author", "text", "second")))

    signatures = np.setdiff1d(np.concatenate([sign(each.traces) for each in hits]), [NOTHING])
    authors = search.hashing_to(np.concatenate([each.traces["author"] for each in hits]), "author")
    here = [each for each in collections if each.name in with_hits]
    return twins + list(
        search_posts(connection, here, authors, lambda traces: np.isin(sign(traces), signatures))
    )


def _find_copies(
    connection: Connection, collections: list[Collection], target: Target, originals: list[Hits], bans: Bans
) -> tuple[list[Hits], Bans]:
    """Find what reposts or quotes the originals, and the reposts of that. Returns them and the new bans."""
    found: list[Hits] = []
    known = {key for each in originals for key in each.keys}
    by_words, repeating = ban_by_words(connection, collections, originals)
    bans |= by_words
    candidates = _pick_credits(target, originals) | _pick_references(originals) | repeating
    while True:
        banned = search_posts(connection, collections, candidates, bans.find_banned)
        hits = [each for each in banned if not known.issuperset(each.keys)]
        if not hits:
            return found, bans
        found += hits
        known.update(key for each in hits for key in each.keys)
        bans = reduce(or_, (ban_copies(each.traces) for each in hits), bans)
        candidates = _pick_references(hits)
        if target.names:
            by_name, naming = ban_revealed_names(originals, hits)
            bans, candidates = bans | by_name, candidates | naming


def _pick_credits(target: Target, originals: list[Hits]) -> Candidates:
    if target.names:
        by_digest = search.hashing_to(target.name_digests, "original_author")
        return search.naming(target.names) | by_digest
    names = {
        name for each in originals for column in ("author", "handle") for name in each.list_values(column)
    }
    is_named = all(each.posts is not None and not each.posts["author"].null_count for each in originals)
    return search.naming(names) if names and is_named else search.crediting_anybody()


def _pick_references(hits: list[Hits]) -> Candidates:
    ids = np.concatenate([np.zeros(0, np.int64), *(each.traces["id"] for each in hits)])
    return search.hashing_to(ids, "id", "repost_of", "quote_of")
