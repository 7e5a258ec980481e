"""Posts as Arrow columns: the one shape that files and sources produce and every stage reads."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.kept_columns import join_fields, list_field_names, read_field
from hottopic.matrices.threads import count_threads, map_in_threads

TIME = pa.timestamp("us", tz="UTC")
COUNTS = ("reposts", "replies", "likes")
IDENTITY = ["namespace", "id"]
ORDER = ["created_at", "text", "author", *IDENTITY]  # in which the stages get posts
# A post with no id has this namespace, and a hash of its content as its id. One whose id may be a row number
# keeps that id, and has the hash in its namespace: "content:HASH". Equal hashes mean the same post.
BY_CONTENT = "content"
# No restricted post is ever quoted. An adult one also joins no topic, unless the settings let it.
ADULT, UNQUOTABLE = "adult", "unquotable"

POST_SCHEMA = pa.schema(
    [
        ("namespace", pa.string()),  # within which `id` is unique
        ("id", pa.string()),
        ("platform", pa.string()),  # x, weibo, bluesky, mastodon; null if not known
        ("created_at", TIME),
        ("is_date_only", pa.bool_()),  # then `created_at` is that date at 00:00 UTC
        ("text", pa.string()),
        ("author", pa.string()),
        ("url", pa.string()),
        ("lang", pa.string()),
        ("repost_of", pa.string()),  # the original's id, or "@handle" from a leading "RT @handle"
        ("quote_of", pa.string()),  # the id of the post that this one quotes
        ("original_author", pa.string()),  # of the post that this one reposts or quotes
        ("handle", pa.string()),  # the name to show, where `author` is an opaque id
        ("restriction", pa.string()),  # ADULT, UNQUOTABLE or null
        *((count, pa.int64()) for count in COUNTS),  # null is not known, which is not zero
        ("seen_at", TIME),  # when this text and these counts were seen
        ("fields", pa.string()),  # the user's own columns, as kept_columns.py spells them
    ]
)
SKIPPED_SCHEMA = pa.schema([("line", pa.int64()), ("reason", pa.string()), ("content", pa.string())])
DELETED_SCHEMA = pa.schema([POST_SCHEMA.field(name) for name in IDENTITY])

Part = TypeVar("Part")


@dataclass(frozen=True)
class Batch:
    """What one read of a file or a source gave: posts, bad rows, and announced deletions."""

    posts: pa.Table = field(default_factory=POST_SCHEMA.empty_table)
    skipped: pa.Table = field(default_factory=SKIPPED_SCHEMA.empty_table)
    deleted: pa.Table = field(default_factory=DELETED_SCHEMA.empty_table)


def identify_posts(posts: pa.Table) -> pa.Table:
    """Return for each row the namespace and id that all copies of its post share."""
    namespaces, prefix = posts["namespace"], f"{BY_CONTENT}:"
    has_row_number = pc.starts_with(namespaces, prefix)
    if not pc.any(has_row_number).as_py():
        return posts.select(IDENTITY)
    hashes = pc.utf8_slice_codeunits(namespaces, len(prefix))
    shared = [
        pc.if_else(has_row_number, BY_CONTENT, namespaces),
        pc.if_else(has_row_number, hashes, posts["id"]),
    ]
    return pa.table(shared, IDENTITY)


def join_identities(posts: pa.Table) -> pa.Array:
    """Return one string for each row, which is equal for the copies of one post and for no others."""
    return pc.binary_join_element_wise(*identify_posts(posts).columns, "\n").combine_chunks()


class Merge:
    """The one rule by which copies of a post become that post. Their order makes no difference.

    Each field comes from the copy that was seen last among those that know it. Of copies seen at the same
    moment, the one with higher counts is taken for the later. The strictest restriction holds.

    Parameters
    ----------
    copies : posts, with any further columns.
    post_of_copy : each copy's post, as a number from 0. By default, posts are told apart by their
        identities and numbered in order of first appearance.
    """

    def __init__(self, copies: pa.Table, post_of_copy: NDArray[np.integer] | None = None) -> None:
        if post_of_copy is None:
            post_of_copy = join_identities(copies).dictionary_encode().indices.to_numpy()
        self._copies, self._post_of_copy = copies, post_of_copy
        deciding = dict.fromkeys(["seen_at", *reversed(COUNTS), "text", *POST_SCHEMA.names])
        latest_first = [("post", "ascending"), *((name, "descending") for name in deciding)]
        self._order = pc.sort_indices(copies.append_column("post", [post_of_copy]), latest_first).to_numpy()
        self._latest = self._find_latest(np.ones(len(copies), bool))

        self._chosen = {
            name: self._prefer(copies[name].is_valid()) if copies[name].null_count else self._latest
            for name in copies.column_names
        }
        self._chosen |= dict.fromkeys(IDENTITY, self._prefer(pc.not_equal(copies["namespace"], BY_CONTENT)))
        self._chosen["restriction"] = self._prefer(
            pc.equal(copies["restriction"], ADULT), otherwise=self._chosen["restriction"]
        )
        # Each kept column is a field of its own, since two files may keep different ones.
        self._kept = {name: read_field(copies["fields"], name) for name in list_field_names(copies["fields"])}
        self._chosen_kept = {name: self._prefer(values.is_valid()) for name, values in self._kept.items()}

    @property
    def posts(self) -> pa.Table:
        """A row for each post that has a copy, in the order of their numbers."""
        columns = {name: self._copies[name].take(rows) for name, rows in self._chosen.items()}
        if kept := {name: self._kept[name].take(rows) for name, rows in self._chosen_kept.items()}:
            columns["fields"] = join_fields(kept)
        return pa.table(columns, self._copies.schema)

    @property
    def is_used(self) -> NDArray[np.bool_]:
        """Whether each copy gave a field. One that gave none gives none after more copies arrive, either."""
        is_used = np.zeros(len(self._copies), bool)
        for rows in (*self._chosen.values(), *self._chosen_kept.values()):
            is_used[rows] = True
        return is_used

    def _find_latest(self, is_candidate: NDArray[np.bool_]) -> NDArray[np.int64]:
        rows = self._order[is_candidate[self._order]].astype(np.int64)
        return rows[np.diff(self._post_of_copy[rows], prepend=-1) > 0]

    def _prefer(
        self, is_preferred: pa.ChunkedArray, otherwise: NDArray[np.int64] | None = None
    ) -> NDArray[np.int64]:
        """Return each post's latest preferred copy or, if it has none, its latest copy."""
        chosen = (self._latest if otherwise is None else otherwise).copy()
        preferred = self._find_latest(is_preferred.fill_null(False).to_numpy())
        chosen[np.searchsorted(self._post_of_copy[chosen], self._post_of_copy[preferred])] = preferred
        return chosen


def has_duplicates(posts: pa.Table) -> bool:
    """A quick test, which is also true if one id stands in two namespaces."""
    return bool(pc.count_distinct(identify_posts(posts)["id"]).as_py() < len(posts))


def drop_duplicates(posts: pa.Table) -> pa.Table:
    """Keep one row per post, in order of first appearance, with the values that `Merge` chooses."""
    return Merge(posts).posts if has_duplicates(posts) else posts


def assign_days(posts: pa.Table, timezone: str) -> pa.ChunkedArray:
    """Return each post's calendar day in the zone. A post with only a date stays on that date."""
    local = pc.local_timestamp(posts["created_at"].cast(pa.timestamp("us", tz=timezone)))
    return pc.if_else(posts["is_date_only"], posts["created_at"].cast(pa.date32()), local.cast(pa.date32()))


def sort_posts(posts: pa.Table) -> pa.Table:
    """Put posts in the order that the stages expect, so that the order of arrival changes nothing."""
    return _take_rows(posts, _find_order(posts))


def split_days(posts: pa.Table, timezone: str) -> Iterator[tuple[date, pa.Table]]:
    """Yield each day's posts, sorted, the earliest day first."""
    order = _find_order(posts)
    days = assign_days(posts, timezone).take(order)
    by_day = pc.sort_indices(days).to_numpy()
    ordered, start = _take_rows(posts, order[by_day]), 0
    for entry in pc.value_counts(days.take(by_day)).to_pylist():
        yield entry["values"], ordered.slice(start, entry["counts"])
        start += entry["counts"]


def batch_by_posts(
    parts: Iterable[Part], count_posts: Callable[[Part], int], most_posts: int
) -> Iterator[list[Part]]:
    """Yield the parts in order, in lists that have at most `most_posts` posts, or else only one part."""
    batch: list[Part] = []
    posts = 0
    for part in parts:
        if batch and posts + count_posts(part) > most_posts:
            yield batch
            batch, posts = [], 0
        batch.append(part)
        posts += count_posts(part)
    if batch:
        yield batch


def _find_order(posts: pa.Table) -> NDArray[np.intp]:
    """Sort by ORDER, with each thread on a stretch of time."""
    keys, threads = posts.select(ORDER), count_threads(len(posts))
    times = keys["created_at"].cast(pa.int64()).fill_null(np.iinfo(np.int64).max).to_numpy()
    cuts = np.sort(times)[np.arange(1, threads) * len(times) // threads]
    stretches = np.searchsorted(cuts, times)

    def sort_stretch(stretch: int) -> NDArray[np.intp]:
        some = keys.filter(stretches == stretch).combine_chunks()
        order = pc.sort_indices(some, [(name, "ascending") for name in ORDER])
        rows: NDArray[np.intp] = np.flatnonzero(stretches == stretch)[order.to_numpy()]
        return rows

    return np.concatenate(map_in_threads(sort_stretch, range(threads), values=len(posts)))


def _take_rows(posts: pa.Table, rows: NDArray[np.intp]) -> pa.Table:
    def take(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
        return pa.nulls(len(rows), column.type) if column.null_count == len(column) else column.take(rows)

    return pa.table(map_in_threads(take, posts.columns, values=len(rows)), schema=posts.schema)
