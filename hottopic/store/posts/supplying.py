"""Storing what an import gives, and taking back what another gave."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from hottopic.posts import Batch
from hottopic.store.collections import Collection
from hottopic.store.posts.loading import load_by_keys
from hottopic.store.posts.reidentifying import reidentify_posts
from hottopic.store.posts.revising import Supplier, revise_posts
from hottopic.store.posts.saving import save_supplied
from hottopic.store.posts.skipped_rows import drop_repeated_skips, save_skips
from hottopic.store.posts.versions import VERSION_SCHEMA, list_contested, list_supplied

POSTS_PER_STEP = 50_000


@dataclass
class Imported:
    posts: int = 0
    new_posts: int = 0
    skipped_rows: int = 0


def save_import(
    connection: Connection, collection: Collection, supplier: Supplier, batches: Iterable[Batch]
) -> Imported:
    """Store an import's posts and bad rows, and take back what the imports that it replaces gave."""
    total = Imported()
    for batch in batches:
        if len(batch.posts):
            reidentify_posts(connection, collection, batch.posts)
        total.posts += len(batch.posts)
        total.new_posts += save_supplied(connection, collection, batch, supplier)
        total.skipped_rows += len(batch.skipped)
        save_skips(connection, collection, supplier.number, batch.skipped)
    drop_repeated_skips(connection, supplier.number)

    # Last, so that a post which both readings give keeps its key, and its day need not be analysed again.
    for replaced in supplier.replaces:
        keys = list_supplied(connection, replaced)
        _merge_again(connection, collection, keys, replace(supplier, follows=frozenset()))
    return total


def merge_contested(connection: Connection, collection: Collection, supplier: Supplier) -> None:
    """Merge the posts again on which an import differs from others, since its file's time has changed."""
    _merge_again(connection, collection, list_contested(connection, supplier.number), supplier)


def _merge_again(connection: Connection, collection: Collection, keys: list[int], supplier: Supplier) -> None:
    for start in range(0, len(keys), POSTS_PER_STEP):
        stored = load_by_keys(connection, keys[start : start + POSTS_PER_STEP])
        revise_posts(connection, collection, stored, VERSION_SCHEMA.empty_table(), supplier)
