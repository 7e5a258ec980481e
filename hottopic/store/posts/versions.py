"""A post's versions: the copies that its suppliers gave, kept so that any supplier can be taken back.

Most posts have one. It is then the row in `stored_posts` itself, which names the supplier.
"""

from collections.abc import Collection as Members

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, delete, select, union, update

from hottopic.store.bulk import copy_in, copy_out
from hottopic.store.posts.loading import STORED_SCHEMA
from hottopic.store.posts.tables import is_among, post_versions, stored_posts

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
    has_several = posts["supplier"].is_null()
    single = posts.filter(pc.invert(has_several)).select(VERSION_SCHEMA.names)
    if not (keys := posts["post_key"].filter(has_several).to_pylist()):
        return single
    is_wanted = post_versions.c.is_used | is_among(post_versions.c.supplier, unused_of or ())
    rows = copy_out(
        connection,
        VERSION_SCHEMA.append(pa.field("has_same_text", pa.bool_())),
        "post_versions where post_key = any(%(keys)s) and (%(all)s or is_used or supplier = any(%(of)s))",
        keys=keys,
        all=unused_of is None,
        of=list(unused_of or ()),
    )
    taken = delete(post_versions).where(is_among(post_versions.c.post_key, keys))
    connection.execute(taken if unused_of is None else taken.where(is_wanted))
    texts = pc.if_else(rows["has_same_text"], _look_up_texts(posts, rows), rows["text"])
    return pa.concat_tables([single, rows.drop_columns("has_same_text").set_column(TEXT, "text", texts)])


def put_versions(connection: Connection, versions: pa.Table, is_used: np.ndarray, posts: pa.Table) -> None:
    """Store versions of the given posts. A text that equals the post's own is left out."""
    if not len(versions):
        return
    has_same_text = pc.equal(versions["text"], _look_up_texts(posts, versions)).fill_null(False)
    texts = pc.if_else(has_same_text, pa.scalar(None, pa.string()), versions["text"])
    rows = versions.set_column(TEXT, "text", texts).append_column("has_same_text", has_same_text)
    copy_in(connection, "post_versions", rows.append_column("is_used", [is_used]))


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


def _look_up_texts(posts: pa.Table, versions: pa.Table) -> pa.ChunkedArray:
    return posts["text"].take(pc.index_in(versions["post_key"], posts["post_key"].combine_chunks()))
