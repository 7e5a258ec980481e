"""Working out stored posts again when a supplier gives new copies of them, or takes its copies back."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.posts import COUNTS, POST_SCHEMA, TIME, Merge
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.database import query
from hottopic.store.embeddings.vectors import drop_embeddings
from hottopic.store.posts.changes import note_change
from hottopic.store.posts.deletion import Cause, delete_posts
from hottopic.store.posts.per_post_rows import drop_features
from hottopic.store.posts.placement import Placement
from hottopic.store.posts.tables import CRAWLS, UNRECORDED
from hottopic.store.posts.versions import add_repeats, put_versions, spell_out_texts, take_versions
from hottopic.store.publishing.staleness import mark_pages_stale

TIMES = ("created_at", "is_date_only")
ANALYSED = (*TIMES, "text", "author", "lang", "repost_of", "quote_of", "original_author", "restriction")
SHOWN = ("id", "platform", "url", "handle", "restriction", "fields")


@dataclass(frozen=True)
class Supplier:
    """Where copies of posts come from."""

    number: int = CRAWLS
    replaces: frozenset[int] = frozenset()  # the imports whose copies go
    # Earlier contents of the same file. Their copies go where the post is the same without them, or a file
    # that is rewritten every hour would leave a version of each post every hour.
    follows: frozenset[int] = frozenset()
    is_claiming: bool = False  # whether it must take the place of those, even in a post that it only repeats


def save_repeats(connection: Connection, stored: pa.Table, copies: pa.Table, supplier: Supplier) -> pa.Table:
    """Record a file's copies that equal their stored posts, without writing those again. Returns the rest.

    Parameters
    ----------
    stored : each copy's row of `stored_posts`.
    copies : in VERSION_SCHEMA.
    """
    if supplier.number == CRAWLS or supplier.replaces or supplier.is_claiming:
        return copies
    compared = [name for name in POST_SCHEMA.names if name != "seen_at"]
    is_repeat = ~_differ(stored, copies, compared).to_numpy() & ~_is_from(
        stored, [supplier.number, UNRECORDED]
    )
    if supplier.follows:  # which versions that makes needless is plain only where all are alike
        is_repeat &= stored["supplier"].is_valid().to_numpy()
    add_repeats(connection, copies.filter(is_repeat), supplier.follows)
    return copies.filter(~is_repeat)


def revise_posts(
    connection: Connection, collection: Collection, stored: pa.Table, copies: pa.Table, supplier: Supplier
) -> None:
    """Merge stored posts anew from their versions. A post that is left with none is deleted.

    Parameters
    ----------
    stored : rows of `stored_posts`.
    copies : new versions of some of them, in VERSION_SCHEMA.
    """
    # Taking a version back can bring any other into use.
    sees_all = bool(supplier.replaces) or UNRECORDED in supplier.follows
    earlier = take_versions(connection, stored, None if sees_all else {supplier.number, *supplier.follows})
    if supplier.number == CRAWLS:
        earlier = _undo_future_sightings(earlier)
    versions = pa.concat_tables([copies, earlier.filter(~_is_from(earlier, supplier.replaces))])
    versions = _drop_needless(versions, supplier)

    merge = _merge(versions)
    merged = merge.posts.drop_columns("supplier")
    before = stored.take(pc.index_in(merged["post_key"], stored["post_key"].combine_chunks()))
    days = Placement(connection, collection).place(merged)
    days = pc.if_else(_differ(before, merged, TIMES), days, before["day"])

    _, first_versions, counts = np.unique(versions["post_key"], return_index=True, return_counts=True)
    has_several = (counts > 1) | (before["supplier"].is_null().to_numpy() & (not sees_all))
    sole_suppliers = pa.array(versions["supplier"].to_numpy()[first_versions], mask=has_several)
    after = merged.append_column("day", days).append_column("supplier", sole_suppliers)
    # What remains may be only counts, or may lie in a pruned day.
    stays = pc.and_(days.is_valid(), merged["text"].is_valid())
    before, after = before.filter(stays), after.filter(stays)

    _note_changes(connection, collection, before, after)
    moved = before.filter(_differ(before, after, ["day"]))
    for day in moved["day"].unique().to_pylist():
        drop_features(connection, collection, day, moved["post_key"].to_pylist())
    edited = before.filter(_differ(before, after, ["text"]))
    for day in edited["day"].unique().to_pylist():
        drop_embeddings(connection, collection, day, edited["post_key"].to_pylist())
    spell_out_texts(connection, edited["post_key"].to_pylist())
    is_kept = np.isin(versions["post_key"], after["post_key"].filter(after["supplier"].is_null()))
    put_versions(connection, versions.filter(is_kept), merge.is_used[is_kept], after)
    changed = [name for name in after.column_names if not after[name].equals(before[name])]
    if changed:
        overwrite_posts(
            connection, after.filter(_differ(before, after, changed)).select(["post_key", *changed])
        )
    gone = np.setdiff1d(stored["post_key"], after["post_key"])
    delete_posts(connection, collection, gone.tolist(), Cause.CORRECTED)


def overwrite_posts(connection: Connection, rows: pa.Table) -> None:
    """Set the given columns of the posts with the given `post_key`."""
    if not len(rows):
        return
    columns = ", ".join(rows.column_names)
    query(connection, f"create temp table changed as select {columns} from stored_posts limit 0")
    copy_in(connection, "changed", rows)
    values = ", ".join(f"{name} = c.{name}" for name in rows.column_names if name != "post_key")
    query(connection, "analyze changed (post_key)")
    query(connection, f"update stored_posts p set {values} from changed c where p.post_key = c.post_key")
    query(connection, "drop table changed")


def _merge(versions: pa.Table) -> Merge:
    return Merge(versions, np.unique(versions["post_key"], return_inverse=True)[1])


def _is_from(versions: pa.Table, suppliers: Iterable[int]) -> NDArray[np.bool_]:
    return np.isin(versions["supplier"], list(suppliers))


def _undo_future_sightings(versions: pa.Table) -> pa.Table:
    """What a crawl saw while the clock was ahead would outrank every later copy, so it becomes the oldest."""
    is_future = pc.greater(versions["seen_at"], pa.scalar(datetime.now(UTC), TIME)).fill_null(False)
    is_wrong = pc.and_(is_future, pa.array(_is_from(versions, [CRAWLS, UNRECORDED])))
    seen_at = pc.if_else(is_wrong, pa.scalar(None, TIME), versions["seen_at"])
    return versions.set_column(versions.schema.get_field_index("seen_at"), "seen_at", seen_at)


def _drop_needless(versions: pa.Table, supplier: Supplier) -> pa.Table:
    """Drop the versions that the supplier's later ones make needless."""
    is_own = _is_from(versions, [supplier.number])
    is_kept = np.ones(len(versions), bool)
    if pc.count_distinct(versions["post_key"].filter(is_own)).as_py() < is_own.sum():
        is_kept[is_own] = _merge(versions.filter(is_own)).is_used
    if (is_outdated := _is_from(versions, supplier.follows)).any():
        merge, without = _merge(versions), _merge(versions.filter(~is_outdated)).posts
        with_all = merge.posts.filter(np.isin(np.unique(versions["post_key"]), without["post_key"]))
        the_same = without["post_key"].filter(pc.invert(_differ(with_all, without, POST_SCHEMA.names)))
        is_kept &= ~is_outdated | (merge.is_used & ~np.isin(versions["post_key"], the_same))
    return versions.filter(is_kept)


def _note_changes(connection: Connection, collection: Collection, before: pa.Table, after: pa.Table) -> None:
    # A handle arrives later than its post, and matters to the analysis only if it is muted.
    muted = [name.strip().lstrip("@").lower() for name in collection.configured.get("muted_authors") or ()]
    was_muted, is_muted = (
        pc.is_in(pc.utf8_lower(rows["handle"]), pa.array(muted, pa.string())) for rows in (before, after)
    )
    is_rewritten = pc.or_(_differ(before, after, ANALYSED), pc.xor(was_muted, is_muted))
    note_change(connection, collection, before["day"].filter(is_rewritten), added_each=-1, in_posts=True)
    note_change(connection, collection, after["day"].filter(is_rewritten), added_each=1, in_posts=True)
    note_change(connection, collection, after["day"].filter(_differ(before, after, COUNTS)), in_counts=True)
    shown_otherwise = after["day"].filter(_differ(before, after, SHOWN))
    note_change(connection, collection, shown_otherwise)
    for day in shown_otherwise.unique().to_pylist():
        mark_pages_stale(connection, collection, day, day)


def _differ(left: pa.Table, right: pa.Table, names: Iterable[str]) -> pa.ChunkedArray:
    """Tell which rows differ in any of the columns. A null differs from everything but a null."""

    def is_distinct(name: str) -> pa.ChunkedArray:
        either_null = pc.xor(left[name].is_null(), right[name].is_null())
        return pc.coalesce(pc.not_equal(left[name], right[name]), either_null)

    return reduce(pc.or_, map(is_distinct, names))
