"""A post's versions: the copies that its suppliers gave, kept so that any supplier can be taken back.

Most posts have one. It is then the row in `stored_posts` itself, which names the supplier. That row
also stays a version while other files only repeat it, and then only their copies are in `post_versions`.
"""

from collections.abc import Collection as Members

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, delete, func, select, union, update

from hottopic.posts import TIME
from hottopic.store.bulk import copy_in, copy_out, spell_array
from hottopic.store.conditions import is_among, is_in_result
from hottopic.store.database import query
from hottopic.store.posts.imports import select_earlier_contents
from hottopic.store.posts.loading import STORED_SCHEMA
from hottopic.store.posts.tables import imports, post_versions, stored_posts

VERSION_SCHEMA = STORED_SCHEMA.append(pa.field("supplier", pa.int64()))
TEXT = VERSION_SCHEMA.get_field_index("text")


def take_versions(connection: Connection, posts: pa.Table, unused_of: Members[int] | None) -> pa.Table:
    """Return the versions of stored posts, and delete them so that `put_versions` can store those that stay.

    Parameters
    ----------
    posts : rows of `stored_posts`.
    unused_of : the suppliers whose versions are wanted even if the post has no value from them, or None
        for all. Leaving the rest alone keeps the hundredth overlapping import as fast as the second.
    """
    own_rows = posts.filter(posts["supplier"].is_valid()).select(VERSION_SCHEMA.names)
    is_wanted = post_versions.c.is_used | is_among(post_versions.c.supplier, unused_of or ())
    rows = copy_out(
        connection,
        VERSION_SCHEMA.append(pa.field("has_same_text", pa.bool_())),
        "post_versions where post_key = any(%(keys)s) and (%(all)s or is_used or supplier = any(%(of)s))",
        keys=spell_array(posts["post_key"]),
        all=unused_of is None,
        of=list(unused_of or ()),
    )
    if len(rows):
        keys = rows["post_key"].unique().to_pylist()
        taken = delete(post_versions).where(is_among(post_versions.c.post_key, keys))
        connection.execute(taken if unused_of is None else taken.where(is_wanted))
    texts = pc.if_else(rows["has_same_text"], _look_up_texts(posts, rows), rows["text"])
    rows = rows.drop_columns("has_same_text").set_column(TEXT, "text", texts)
    return _redate(connection, pa.concat_tables([own_rows, rows]))


def put_versions(connection: Connection, versions: pa.Table, is_used: np.ndarray, posts: pa.Table) -> None:
    """Store versions of the given posts. A text that equals the post's own is left out."""
    if not len(versions):
        return
    has_same_text = pc.equal(versions["text"], _look_up_texts(posts, versions)).fill_null(False)
    texts = pc.if_else(has_same_text, pa.scalar(None, pa.string()), versions["text"])
    rows = versions.set_column(TEXT, "text", texts).append_column("has_same_text", has_same_text)
    copy_in(connection, "post_versions", rows.append_column("is_used", [is_used]))


def add_repeats(connection: Connection, copies: pa.Table, in_place_of: Members[int]) -> None:
    """Store versions that equal their posts but for `seen_at`, in place of some suppliers' earlier ones."""
    if not len(copies):
        return
    if in_place_of:
        outdated = """delete from post_versions where post_key = any(cast(:keys as bigint[]))
                      and supplier = any(:suppliers) and seen_at <= :seen_at"""
        keys, seen_at = spell_array(copies["post_key"]), pc.max(copies["seen_at"]).as_py()
        query(connection, outdated, keys=keys, suppliers=list(in_place_of), seen_at=seen_at)
    rows = copies.drop_columns("text").sort_by("post_key")
    for name in ("has_same_text", "is_used"):
        rows = rows.append_column(name, pa.repeat(True, len(rows)))
    copy_in(connection, "post_versions", rows)


def take_over_repeats(connection: Connection, import_id: int) -> None:
    """Make an import the supplier of the posts that it repeated from earlier contents of its file.

    It has stood for those since, so taking it back must take them back too.
    """
    earlier = select_earlier_contents(import_id)
    repeated = select(post_versions.c.post_key).filter_by(supplier=import_id)
    connection.execute(
        update(stored_posts)
        .where(is_in_result(stored_posts.c.post_key, repeated), stored_posts.c.supplier.in_(earlier))
        .values(supplier=import_id)
    )


def spell_out_texts(connection: Connection, keys: list[int]) -> None:
    """Give the versions of these posts the text that they left out, before the posts' own text changes."""
    if keys:
        connection.execute(
            update(post_versions)
            .where(is_among(post_versions.c.post_key, keys), post_versions.c.has_same_text)
            .where(stored_posts.c.post_key == post_versions.c.post_key)
            .values(text=stored_posts.c.text, has_same_text=False)
        )


def list_supplied(connection: Connection, supplier: int) -> list[int]:
    """Return the keys of the posts that have a version from an import."""
    keys = (select(table.c.post_key).filter_by(supplier=supplier) for table in (stored_posts, post_versions))
    return sorted(connection.scalars(union(*keys)))


def list_contested(connection: Connection, supplier: int) -> list[int]:
    """Return the keys of the posts that have a version from an import, and another that differs from it."""
    keys = select(post_versions.c.post_key).filter_by(supplier=supplier)
    merged = select(stored_posts.c.post_key).where(stored_posts.c.supplier.is_(None))
    return sorted(connection.scalars(merged.where(is_in_result(stored_posts.c.post_key, keys))))


def _redate(connection: Connection, versions: pa.Table) -> pa.Table:
    """A copy that was seen when its file was last changed keeps up with the file as that grows."""
    grown = select(imports.c.import_id, imports.c.file_times).where(
        is_among(imports.c.import_id, versions["supplier"].unique().to_pylist()),
        func.cardinality(imports.c.file_times) > 1,
    )
    seen_at = versions["seen_at"]
    for import_id, times in connection.execute(grown):
        times = pa.array(times, TIME)
        is_dated_by_file = pc.and_(pc.equal(versions["supplier"], import_id), pc.is_in(seen_at, times))
        seen_at = pc.if_else(is_dated_by_file, times[-1], seen_at)
    return versions.set_column(VERSION_SCHEMA.get_field_index("seen_at"), "seen_at", seen_at)


def _look_up_texts(posts: pa.Table, versions: pa.Table) -> pa.ChunkedArray:
    return posts["text"].take(pc.index_in(versions["post_key"], posts["post_key"].combine_chunks()))
