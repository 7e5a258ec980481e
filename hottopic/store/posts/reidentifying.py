"""Recognising the posts that the first release stored, in files that are now read more fully.

It kept a title or a body where both are now kept, left out link cards, and missed some columns of authors
and ids. A post with no id to be trusted is known by its content, so it would be stored a second time.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, exists, select
from sqlalchemy.dialects.postgresql import insert

from hottopic.importing.fields.identity import hash_contents
from hottopic.posts import BY_CONTENT, IDENTITY, identify_posts, join_identities
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import query
from hottopic.store.posts.changes import note_change
from hottopic.store.posts.loading import select_fields
from hottopic.store.posts.matching import find_stored, is_one_of
from hottopic.store.posts.revising import overwrite_posts
from hottopic.store.posts.tables import UNRECORDED, tombstones

# This repeats the condition of a partial index, or the planner would not use that.
KNOWN_BY_CONTENT = f"""stored_posts
    where supplier = {UNRECORDED} and namespace ~ '^({BY_CONTENT}|[0-9a-f]{{16}}$)'"""
OLD_SCHEMA = select_fields([*IDENTITY, "created_at", "text", "author", "post_key", "day"])


def reidentify_posts(connection: Connection, collection: Collection, posts: pa.Table) -> None:
    """Give the first release's copies of these posts, and their tombstones, the posts' present identities."""
    of_collection = {"collection_id": collection.collection_id}
    has_old_posts = f"select exists (select from {KNOWN_BY_CONTENT} and collection_id = :collection_id)"
    if query(connection, has_old_posts, **of_collection).scalar_one():
        _rename_stored(connection, collection, posts)
    if connection.scalar(select(exists(select(tombstones).filter_by(namespace=BY_CONTENT, **of_collection)))):
        _renew_tombstones(connection, collection, posts)


def _list_readings(posts: pa.Table) -> pa.Table:
    """Return the texts that the first release may have read for each `row`, the fullest first."""
    texts = posts["text"].fill_null("")
    rows = np.arange(len(posts))
    has_lines = pc.match_substring(texts, "\n").to_numpy()
    lines = texts.filter(has_lines)
    # The body without its title, the text without a card of one line or two, and the title alone.
    cuts = (r"^[^\n]*\n", r"\n[^\n]*$", r"\n[^\n]*\n[^\n]*$", r"(?s)\n.*")
    parts = [
        pa.table(
            {"row": rows[has_lines], "text": pc.replace_substring_regex(lines, cut, "", max_replacements=1)}
        )
        for cut in cuts
    ]
    return pa.concat_tables([pa.table({"row": rows, "text": texts}), *parts])


def _rename_stored(connection: Connection, collection: Collection, posts: pa.Table) -> None:
    old = copy_out(
        connection,
        OLD_SCHEMA,
        f"{KNOWN_BY_CONTENT} and collection_id = %(collection_id)s and created_at = any(%(times)s)",
        collection_id=collection.collection_id,
        times=posts["created_at"].drop_null().unique().to_pylist(),
    )
    if not len(old := old.filter(pc.invert(is_one_of(old, posts)))):
        return
    posts = posts.filter(pc.is_in(posts["created_at"], old["created_at"].combine_chunks()))
    posts = posts.filter(pc.invert(is_one_of(posts, find_stored(connection, collection, posts, IDENTITY))))
    # Where the first release took the wrong column for the text, it stored an empty one.
    blanks = pa.table({"row": np.arange(len(posts)), "text": pa.repeat("", len(posts))})
    readings = pa.concat_tables([_list_readings(posts), blanks])
    readings = readings.filter(pc.is_in(readings["text"], old["text"].combine_chunks()))

    unclaimed: dict[tuple[object, ...], list[int]] = {}
    for post in old.filter(pc.is_in(old["text"], readings["text"].combine_chunks())).to_pylist():
        unclaimed.setdefault((post["created_at"], post["text"], post["author"]), []).append(post["post_key"])
    posts = posts.select([*IDENTITY, "created_at", "author"]).take(readings["row"])
    renamed = {}
    for post, text, identity in zip(
        posts.to_pylist(), readings["text"].to_pylist(), join_identities(posts).to_pylist(), strict=True
    ):
        for author in (post["author"], None):
            if identity not in renamed and (keys := unclaimed.get((post["created_at"], text, author))):
                renamed[identity] = post | {"post_key": keys.pop()}
    identities = pa.Table.from_pylist(list(renamed.values()), select_fields([*IDENTITY, "post_key"]))
    # Ids decide the order of a day's look-alikes, and which post a repost or a quote means.
    days = old["day"].filter(np.isin(old["post_key"], identities["post_key"]))
    note_change(connection, collection, days, in_posts=True)
    overwrite_posts(connection, identities)


def _renew_tombstones(connection: Connection, collection: Collection, posts: pa.Table) -> None:
    readings = _list_readings(posts).slice(len(posts))  # a tombstone holds already if the text is the same
    posts = posts.take(readings["row"])
    seconds = pc.divide(posts["created_at"].cast(pa.int64()), 1_000_000).cast(pa.string())
    hashes = hash_contents(seconds, posts["author"], readings["text"])
    buried = select(tombstones.c.id).filter_by(collection_id=collection.collection_id, namespace=BY_CONTENT)
    found = list(connection.scalars(buried.where(is_among(tombstones.c.id, hashes.to_pylist()))))
    if found:
        renewed = insert(tombstones).values(collection_id=collection.collection_id).on_conflict_do_nothing()
        connection.execute(
            renewed, identify_posts(posts.filter(pc.is_in(hashes, pa.array(found)))).to_pylist()
        )
