"""Give each post an id, and the namespace within which that id means one post."""

from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.ids import Ids, find_owners
from hottopic.matrices.string_columns import null_where
from hottopic.posts import BY_CONTENT

LONG_ID_BYTES = 12
HASH_BYTES = 8


def identify(
    rows: Rows, found: Ids, instants: np.ndarray, is_date_only: np.ndarray, text: pa.Array, author: pa.Array
) -> tuple[pa.Array, pa.Array, pa.Array]:
    """Return the namespaces, the ids and, for ids that are a platform's own, that platform.

    The namespace of a platform's own id is the platform. That of any other long id is the post's time, so
    its text may be edited. A short id may be a row number, so its namespace is a hash of the post's time,
    author and text. A post with no id gets that hash as its id. `Copies.tell_apart` completes the last two.
    """
    ids = found.ids
    owners = find_owners(rows, found, instants, is_date_only)
    seconds = pa.array(instants.astype("M8[s]").astype(np.int64)).cast(pa.string())
    # A run of zeros marks a padded row number, or a long id that a spreadsheet has rounded.
    is_long = pc.and_not(
        pc.greater_equal(pc.binary_length(ids), LONG_ID_BYTES), pc.match_substring(ids, "00000")
    )
    namespaces = pc.coalesce(owners, null_where(seconds, pc.invert(is_long.fill_null(False))))
    is_weak = namespaces.is_null()
    if is_weak.true_count:
        contents = (column.filter(is_weak) for column in (seconds, author, text))
        hashes = pc.replace_with_mask(namespaces, is_weak, hash_contents(*contents))
        namespaces = pc.if_else(ids.is_null(), BY_CONTENT, hashes)
        ids = pc.coalesce(ids, hashes)
    return namespaces, ids, owners


def hash_contents(seconds: pa.Array, author: pa.Array, text: pa.Array) -> pa.Array:
    """Return the hashes by which posts without a trusted id are known. They are stored: never change them."""
    contents = pc.binary_join_element_wise(seconds, author, text, "\n", null_handling="replace")
    encoded = contents.cast(pa.binary()).to_pylist()
    return pa.array(
        [blake2b(content, digest_size=HASH_BYTES).hexdigest() for content in encoded], pa.string()
    )
