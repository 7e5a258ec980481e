"""Write values of any type as strings, so that one set of rules reads every kind of file."""

import math
from typing import Any

import pyarrow as pa

EXACT_FLOATS = 2**53
# MongoDB's Extended JSON wraps a value in an object that names its type.
TYPE_WRAPPERS = {"$date", "$numberLong", "$numberInt", "$numberDouble", "$numberDecimal"}


def write_column(column: pa.Array | pa.ChunkedArray, field: str = "") -> pa.Array:
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if pa.types.is_floating(column.type) or pa.types.is_nested(column.type):
        return write_values(column.to_pylist(), field)
    if pa.types.is_timestamp(column.type) and not column.type.tz:
        dates = column.cast(pa.date32())
        column = dates if dates.cast(column.type).equals(column) else column
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        return write_values(column.to_pylist(), field)


def write_values(values: list[Any], field: str = "") -> pa.Array:
    types = set(map(type, values)) - {type(None)}
    try:
        if types == {float} and all(abs(value) < EXACT_FLOATS for value in values if value):
            # A spreadsheet holds whole numbers as floats. The cast fails if one has a fraction.
            return pa.array(values, pa.float64()).cast(pa.int64()).cast(pa.string())
        return pa.array(values, pa.int64() if types <= {int} else pa.string()).cast(pa.string())
    except (pa.ArrowException, UnicodeError, OverflowError):
        return pa.array([write_value(value, field) for value in values], pa.string())


def write_value(value: Any, field: str = "") -> str | None:
    """Return None for an object or a list, unless the field is one that such a value can fill."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # mends lone surrogates
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        return str(int(value)) if value.is_integer() and abs(value) < EXACT_FLOATS else f"{value:.16g}"
    if not isinstance(value, dict | list):
        return None if value is None else str(value)
    if is_wrapped(value):
        inner = unwrap(unwrap(value))  # a date wraps a number
        return None if isinstance(inner, dict | list) else write_value(inner)
    if field == "labels":
        return _print_labels(value)
    return write_value(join_parts(value)) if field == "text" and isinstance(value, list) else None


def is_wrapped(value: Any) -> bool:
    return isinstance(value, dict) and len(value) == 1 and next(iter(value)) in TYPE_WRAPPERS


def unwrap(value: Any) -> Any:
    return next(iter(value.values())) if is_wrapped(value) else value


def join_parts(parts: list[Any]) -> str:
    """Join a formatted text, whose parts are strings, or objects with a `text`."""
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "".join(text for text in texts if isinstance(text, str))


def _print_labels(labels: Any) -> str | None:
    try:
        return ascii(labels)
    except RecursionError:
        return None
