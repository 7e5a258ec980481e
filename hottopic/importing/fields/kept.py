"""Read the user's own columns."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import tidy
from hottopic.importing.limits import MAX_KEPT_CHARACTERS
from hottopic.importing.options import KEPT
from hottopic.kept_columns import join_fields
from hottopic.matrices.string_columns import null_where

# Fewer than for authors, since "None" and "NA" (North America) are common categories.
NOTHING = pa.array(["", "#N/A", "NaN", "nan", "null", "NULL", "\\N"])
TRUTH_VALUES = pa.array(["true", "false"])


def read_kept(rows: Rows, fields: Iterable[str]) -> pa.Array:
    """Return the column `fields` of the posts, from those of the given fields that are kept columns."""
    columns = {
        field.removeprefix(KEPT): _read_values(rows.get(field)) for field in fields if field.startswith(KEPT)
    }
    return join_fields(columns) if columns else pa.nulls(len(rows.positions), pa.string())


def _read_values(values: pa.Array) -> pa.Array:
    values = pc.utf8_slice_codeunits(tidy(values), 0, MAX_KEPT_CHARACTERS)
    # Each kind of file spells these in its own case.
    lower = pc.utf8_lower(values)
    values = pc.if_else(pc.is_in(lower, TRUTH_VALUES), lower, values)
    # pandas writes whole numbers so in a column that has gaps.
    values = pc.replace_substring_regex(values, r"^(-?\d+)\.0$", r"\1")
    return null_where(values, pc.is_in(values, NOTHING))
