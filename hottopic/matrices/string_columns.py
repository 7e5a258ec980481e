"""Operations on Arrow columns of strings that pyarrow.compute lacks."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def blank_to_null(column: pa.Array) -> pa.Array:
    return null_where(column, pc.equal(column, ""))


def null_where(column: pa.Array, mask: pa.Array) -> pa.Array:
    return pc.if_else(mask, pa.scalar(None, column.type), column) if mask.true_count else column


def is_all_null(column: pa.Array) -> bool:
    return column.null_count == len(column)


def to_mask(condition: pa.Array) -> np.ndarray:
    """Return a NumPy mask, in which null counts as false."""
    return condition.fill_null(False).to_numpy(zero_copy_only=False)


def join(*parts: pa.Array | str) -> pa.Array:
    """Concatenate columns and constants. A row with a null in any part is null."""
    return pc.binary_join_element_wise(*parts, "")


def extract(column: pa.Array, pattern: str) -> pa.Array:
    """Return what the pattern's first named group matches, or null."""
    return column if is_all_null(column) else pc.extract_regex(column, pattern).flatten()[0]


def map_distinct(column: pa.Array, function: Callable[[str], Any], result: pa.DataType) -> pa.Array:
    """Call a function once for each distinct value."""
    encoded = column.dictionary_encode()
    return pa.array(map(function, encoded.dictionary.to_pylist()), result).take(encoded.indices)


def find_bytes(column: pa.Array, wanted: bytes) -> pa.Array:
    """Tell which strings hold any of a few bytes, several times faster than a regular expression."""
    _, offsets, data = column.buffers()
    found = np.zeros(len(column), bool)
    if data:
        bounds = np.frombuffer(offsets, np.int32, len(column) + 1, column.offset * 4)
        codes = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]]
        content = codes.tobytes()
        for code in (code for code in wanted if code in content):  # `in` rules a byte out fastest
            found[np.searchsorted(bounds, np.flatnonzero(codes == code) + bounds[0], "right") - 1] = True
    return pa.array(found)


def rewrite_where(column: pa.Array, mask: pa.Array, function: Callable[[str], str | None]) -> pa.Array:
    """Replace the masked values with the function's results. Only those values become Python objects."""
    if not mask.true_count:
        return column
    mask = mask.fill_null(False)
    return pc.replace_with_mask(column, mask, map_distinct(column.filter(mask), function, pa.string()))


def rewrite_matches(column: pa.Array, pattern: str, function: Callable[[str], str | None]) -> pa.Array:
    return rewrite_where(column, pc.match_substring_regex(column, pattern), function)
