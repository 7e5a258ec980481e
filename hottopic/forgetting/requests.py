"""Carrying out a request to forget an author or a post."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from operator import or_
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection, exists, func, select

from hottopic.errors import HottopicError
from hottopic.forgetting.untraced import erase_recovered, recover_posts
from hottopic.store.collections import Collection, list_collections, lock_posts
from hottopic.store.conditions import is_among
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.posts.deletion import Cause, delete_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.forgetting.aliases import ban_by_words, ban_revealed_names
from hottopic.store.posts.forgetting.bans import Bans, ban_copies, ban_names, ban_originals, save_bans
from hottopic.store.posts.forgetting.candidates import (
    Candidates,
    crediting,
    crediting_anybody,
    hashing_to,
    referring_to,
)
from hottopic.store.posts.forgetting.pruned import erase_pruned
from hottopic.store.posts.forgetting.search import Hits, join_hits, narrow, search_posts, sharing
from hottopic.store.posts.forgetting.targets import Target, find_authors, find_posts, join_targets
from hottopic.store.posts.forgetting.traces import NOTHING, Digests, combine, trace_posts
from hottopic.store.posts.skipped_rows import blank_skips, holds_banned
from hottopic.store.posts.tables import stored_posts

Name = TypeVar("Name")  # how a request gives a target: an author's name, or a post's id or key


@dataclass
class Forgotten:
    """What a request found."""

    post_keys: set[int] = field(default_factory=set)
    pruned_keys: set[int] = field(default_factory=set)
    recovered_posts: int = 0  # of untraced days, found in their files
    skipped_rows: int = 0
    unknown_authors: list[str] = field(default_factory=list)  # banned, though they match nothing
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
    by_author = dict(
        zip((names[0] for names in authors), find_authors(connection, collections, authors), strict=True)
    )
    by_post = dict(zip(posts, find_posts(connection, collections, posts), strict=True))
    total = Forgotten()
    total.unknown_authors = _forget_targets(connection, only, collections, by_author, total)
    total.unknown_posts = _forget_targets(connection, only, collections, by_post, total)
    return total


def has_handle(connection: Connection, collections: list[Collection], handle: str) -> bool:
    """Tell whether a stored post shows which account has this handle."""
    posts = stored_posts.c
    is_theirs = (func.lower(posts.handle) == handle.lower()) | (func.lower(posts.author) == handle.lower())
    in_collections = is_among(posts.collection_id, (each.collection_id for each in collections))
    return bool(
        connection.scalar(select(exists().where(in_collections, is_theirs, posts.platform == "bluesky")))
    )


def _forget_targets(
    connection: Connection,
    only: Collection | None,
    collections: list[Collection],
    targets: dict[Name, Target],
    total: Forgotten,
) -> list[Name]:
    """Remove and ban authors, or posts, adding what went to the total. Returns those that matched nothing."""
    if not targets:
        return []
    target = join_targets(list(targets.values()))
    originals = target.hits + _find_twins(connection, collections, list(targets.values()))
    bans = reduce(or_, (ban_originals(each.traces) for each in originals), ban_names(target.name_digests))
    recovered_traces = []
    for collection in collections:
        recovered, bans = recover_posts(connection, collection, target, bans)
        for day, posts in recovered.items():
            erase_recovered(connection, collection, day, posts)
            total.recovered_posts += len(posts)
            recovered_traces.append(trace_posts(posts))
    if not bans:
        return list(targets)
    copies, bans = _find_copies(connection, collections, target, originals, bans)
    save_bans(connection, only, bans)
    bad_rows = []
    for collection in collections:
        hits = [each for each in originals + copies if each.collection == collection]
        _remove(connection, collection, hits, total)
        bad_rows += blank_skips(connection, collection, bans)
    total.skipped_rows += len(bad_rows)

    def has_matched(one: Target) -> bool:
        by_name = ban_names(one.name_digests)
        return (
            any(one.is_meant(traces).any() for traces in recovered_traces)
            or any(by_name.find_banned(traces).any() for traces in recovered_traces)
            or any(by_name.find_banned(each.traces).any() for each in originals + copies)
            or any(holds_banned(row, by_name) for row in bad_rows)
        )

    return [name for name, one in targets.items() if not (one.hits or has_matched(one))]


def _remove(connection: Connection, collection: Collection, hits: list[Hits], total: Forgotten) -> None:
    stored = {key for each in hits if each.posts is not None for key in each.keys}
    delete_posts(connection, collection, sorted(stored), Cause.FORGOTTEN)
    drop_empty_days(connection, collection)
    total.post_keys |= stored

    pruned: dict[date, set[int]] = defaultdict(set)
    for each in hits:
        if each.posts is None:
            for day, key in zip(each.traces["day"].to_pylist(), each.keys, strict=True):
                if key not in total.pruned_keys:
                    pruned[day].add(key)
    for day, keys in sorted(pruned.items()):
        with corrections_lifted(connection, collection, day, is_forgetting=True):
            erase_pruned(connection, collection, day, sorted(keys))
        total.pruned_keys |= keys


def _find_twins(connection: Connection, collections: list[Collection], targets: list[Target]) -> list[Hits]:
    """Find the same posts under other ids: renumbered, read in another zone, or without their authors."""
    twins: list[Hits] = []
    for collection in collections:
        here, elsewhere = [], []
        for target in targets:
            if not any(each.collection == collection for each in target.hits):
                elsewhere += target.hits
            elif not target.names:  # an author's twins have their name, and are found already
                here += target.hits
        if elsewhere := join_hits(elsewhere):
            bans = reduce(or_, (ban_originals(each.traces) for each in elsewhere))
            texts = sharing(elsewhere, "text", "text")
            twins += search_posts(connection, [collection], texts, bans.find_look_alikes)
        if here := join_hits(here):
            twins += search_posts(
                connection, [collection], sharing(here, "author", "author"), _test_twins(here)
            )
    return twins


def _test_twins(hits: list[Hits]) -> Callable[[pa.Table], NDArray[np.bool_]]:
    """Return a test for the same author, text and second. In one collection, any less is another post."""

    def sign(traces: pa.Table) -> Digests:
        return combine(*(traces[name].to_numpy() for name in ("author", "text", "second")))

    signatures = np.setdiff1d(np.concatenate([sign(each.traces) for each in hits]), [NOTHING])
    return lambda traces: np.isin(sign(traces), signatures)


def _find_copies(
    connection: Connection, collections: list[Collection], target: Target, originals: list[Hits], bans: Bans
) -> tuple[list[Hits], Bans]:
    """Find what reposts or quotes the originals, and the reposts of that. Returns them and the new bans."""
    found: list[Hits] = []
    known = {key for each in originals for key in each.keys}
    by_words, alike = ban_by_words(connection, collections, originals)
    bans |= by_words
    candidates = _pick_credits(target, originals) | _pick_references(originals)
    while True:
        banned = [
            *narrow(alike, bans.find_banned),
            *search_posts(connection, collections, candidates, bans.find_banned),
        ]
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
    """Pick the posts that may name the target's author as the source of their words."""
    if target.names:
        by_digest = hashing_to(target.unwritten_names, "original_author")
        return referring_to(target.names) | crediting(target.names) | by_digest
    names = {
        name for each in originals for column in ("author", "handle") for name in each.list_values(column)
    }
    is_named = all(each.posts is not None and not each.posts["author"].null_count for each in originals)
    return crediting(names) if names and is_named else crediting_anybody()


def _pick_references(hits: list[Hits]) -> Candidates:
    """Pick the posts that have, repost or quote the id of a hit."""
    return sharing(hits, "id", "id", "repost_of", "quote_of")
