"""Saving what a file or a crawl gave."""

import logging

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection
from sqlalchemy.dialects.postgresql import insert

from hottopic.posts import POST_SCHEMA, Batch, Merge, has_duplicates, identify_posts, join_identities
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.posts.changes import note_change
from hottopic.store.posts.deletion import Cause, delete_posts
from hottopic.store.posts.empty_days import drop_empty_days
from hottopic.store.posts.forgetting.bans import load_bans
from hottopic.store.posts.forgetting.pruned import erase_pruned
from hottopic.store.posts.forgetting.traces import trace_posts
from hottopic.store.posts.matching import find_pruned_titles, find_stored, find_tombstones, is_one_of
from hottopic.store.posts.placement import Placement
from hottopic.store.posts.revising import Supplier, revise_posts, save_repeats
from hottopic.store.posts.tables import tombstones

logger = logging.getLogger(__name__)


def save_batch(connection: Connection, collection: Collection, batch: Batch) -> int:
    """Add a crawl's new posts, update known ones and apply deletions. Returns how many posts were new."""
    collection = lock_posts(connection, collection)
    new_posts = save_supplied(connection, collection, batch, Supplier())
    drop_empty_days(connection, collection)
    return new_posts


def save_supplied(connection: Connection, collection: Collection, batch: Batch, supplier: Supplier) -> int:
    """Do the same for any supplier. The caller locks the posts, and drops empty days at the end."""
    new_posts = _save_posts(connection, collection, batch.posts, supplier) if len(batch.posts) else 0
    if len(batch.deleted):
        buried = insert(tombstones).values(collection_id=collection.collection_id).on_conflict_do_nothing()
        connection.execute(buried, identify_posts(batch.deleted).to_pylist())
        keys = find_stored(connection, collection, batch.deleted, ["post_key"])["post_key"]
        delete_posts(connection, collection, keys.to_pylist(), Cause.ANNOUNCED)
        titles = find_pruned_titles(connection, collection, batch.deleted)
        for row in titles.group_by("day").aggregate([("post_key", "distinct")]).to_pylist():
            with corrections_lifted(connection, collection, row["day"]):
                erase_pruned(connection, collection, row["day"], row["post_key_distinct"])
    return new_posts


def _save_posts(connection: Connection, collection: Collection, copies: pa.Table, supplier: Supplier) -> int:
    copies = copies.select(POST_SCHEMA.names)
    stored, deleted = (
        find_stored(connection, collection, copies),
        find_tombstones(connection, collection, copies),
    )
    copies, stored = _leave_out_forgotten(connection, collection, copies, stored, deleted)
    if is_repetitive := has_duplicates(copies):
        copies = copies.filter(Merge(copies).is_used)

    # A new post is stored from one copy. Any others are merged into it like those of a known post.
    is_unknown = pc.invert(is_one_of(copies, stored)).to_numpy(False)
    days = Placement(connection, collection).place(copies)
    is_whole = pc.and_(copies["text"].is_valid(), copies["created_at"].is_valid()).to_numpy()
    is_pruned = is_unknown & is_whole & days.is_null().to_numpy()
    if is_pruned.any():
        logger.warning("Left out %s posts of days that were pruned.", f"{is_pruned.sum():,}")
    is_new = is_unknown & is_whole & ~is_pruned
    if is_repetitive:
        is_new = _keep_first_copies(copies, is_new)
    placed = copies.append_column("day", days)
    _insert_posts(connection, collection, placed if is_new.all() else placed.filter(is_new), supplier)

    if len(further := copies.filter(is_unknown & ~is_pruned & ~is_new)):
        stored = pa.concat_tables([stored, find_stored(connection, collection, further)])
    if len(stored):
        copies = copies.filter(~is_new)
        rows = pc.index_in(join_identities(copies), join_identities(stored))
        versions = copies.append_column("post_key", stored["post_key"].take(rows)).filter(rows.is_valid())
        versions = versions.append_column("supplier", [np.full(len(versions), supplier.number)])
        versions = save_repeats(connection, stored.take(rows.drop_null()), versions, supplier)
        if len(versions):
            revised = stored.filter(pc.is_in(stored["post_key"], versions["post_key"].combine_chunks()))
            revise_posts(connection, collection, revised, versions, supplier)
    return int(is_new.sum())


def _leave_out_forgotten(
    connection: Connection, collection: Collection, copies: pa.Table, stored: pa.Table, deleted: pa.Table
) -> tuple[pa.Table, pa.Table]:
    """Return the copies and the stored posts without those that were deleted or forgotten."""
    if bans := load_bans(connection, collection):
        traces = trace_posts(copies, can_ban=False)
        # A stored look-alike was there when the post was forgotten, and was found to be another post.
        is_copy = bans.find_look_alikes(traces) & ~is_one_of(copies, stored).to_numpy(False)
        banned = copies.filter(bans.find_banned(traces) | is_copy)
        deleted = pa.concat_tables([deleted, banned.select(deleted.column_names)])
    if not len(deleted):
        return copies, stored
    # A later copy can show that a stored post is a forgotten author's, or quotes one.
    is_exposed = is_one_of(stored, deleted)
    delete_posts(connection, collection, stored["post_key"].filter(is_exposed).to_pylist(), Cause.FORGOTTEN)
    return copies.filter(pc.invert(is_one_of(copies, deleted))), stored.filter(pc.invert(is_exposed))


def _keep_first_copies(copies: pa.Table, is_candidate: np.ndarray) -> np.ndarray:
    posts = join_identities(copies).filter(is_candidate).dictionary_encode().indices
    is_first = np.zeros(len(copies), bool)
    is_first[np.flatnonzero(is_candidate)[np.unique(posts, return_index=True)[1]]] = True
    return is_first


def _insert_posts(
    connection: Connection, collection: Collection, posts: pa.Table, supplier: Supplier
) -> None:
    if len(posts):
        # A day's posts get neighbouring keys, and the index of ids takes them twice as fast in its own order.
        posts = posts.sort_by([("day", "ascending"), ("id", "ascending")])
        posts = posts.select([name for name in posts.column_names if posts[name].null_count < len(posts)])
        owner = pa.repeat(pa.scalar(collection.collection_id, pa.int32()), len(posts))
        copy_in(
            connection, "stored_posts", posts.append_column("collection_id", owner), supplier=supplier.number
        )
        note_change(connection, collection, posts["day"], added_each=1, in_posts=True)
