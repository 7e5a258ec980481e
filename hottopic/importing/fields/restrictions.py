"""Tell which posts may not be imported, and which may not be quoted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names
from hottopic.matrices.string_columns import is_all_null, map_distinct, null_where, to_mask
from hottopic.posts import ADULT, UNQUOTABLE

TRUE = r"(?im)^\s*(true|t|1(\.0)?|y|yes|wahr|vrai|verdade[ir]*o|vero)\s*$"  # Excel writes it in its language
# Mastodon calls followers-only posts private. The last two are Pleroma's.
PRIVATE = r"(?im)^\s*(direct|private|limited|followers|list|local)\s*$"


def find_left_out(rows: Rows) -> np.ndarray:
    """Mark the posts that only some people were meant to see, and the rows that are notices, not posts."""
    is_private, kinds = _match(rows, "visibility", PRIVATE), rows.format.other_kinds
    if rows.is_table and "audience" in rows.values:  # in JSON, platforms/mastodon.py has already checked it
        is_private |= ~_match(rows, "audience", r"\bPublic\b")
    return is_private | _match(rows, "kind", f"^({kinds})$") if kinds else is_private


def read_restrictions(rows: Rows) -> pa.Array:
    """Return ADULT, UNQUOTABLE or null for each row. Of several marks, the strictest counts."""
    stated = read_names(rows.get("restriction"))
    if not is_all_null(labels := rows.get("labels")):
        stated = pc.coalesce(map_distinct(labels, rows.platform.restrict, pa.string()), stated)
    is_adult = _match(rows, "is_adult", TRUE) | to_mask(pc.equal(stated, ADULT))
    is_warned = (
        _match(rows, "is_sensitive", TRUE)
        | to_mask(read_names(rows.get("warning")).is_valid())
        | to_mask(pc.equal(stated, UNQUOTABLE))
    )
    if not (is_restricted := is_adult | is_warned).any():
        return pa.nulls(len(stated), pa.string())
    return null_where(pc.if_else(is_adult, ADULT, UNQUOTABLE), pa.array(~is_restricted))


def _match(rows: Rows, field: str, pattern: str) -> np.ndarray:
    if is_all_null(values := rows.get(field)):
        return np.zeros(len(values), bool)
    distinct = values.dictionary_encode()
    return to_mask(pc.match_substring_regex(distinct.dictionary, pattern).take(distinct.indices))
