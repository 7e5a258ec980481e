"""Keeping text in a CSV file from being run as a spreadsheet formula ("CSV injection").

An apostrophe goes before anything that would start a formula. Numbers, negative ones too, are left alone.
"""

import re
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import pyarrow as pa

Value = TypeVar("Value")

# Both Python and Arrow read these patterns. A cell can also begin inside a value: in much of Europe a
# spreadsheet splits at semicolons, and then no longer sees the quotes around a tab or a line break.
NUMBER = r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?"
REPLACEMENTS = (
    (r'(^|[;\t\r\n])([ "]*[-=+@＝＋－＠])', r"\1'\2"),
    (r"^([\t\r])", r"'\1"),
)
# A quick test for whatever those can match, in cells that each follow a NUL.
MAY_HOLD_FORMULA = re.compile(r'[\0;\t\r\n][ "]*[-=+@＝＋－＠\t\r]')


def escape_formula(value: Value) -> Value | str:
    """Return the value as it is safe to write into a CSV cell. Only text ever changes."""
    if not isinstance(value, str) or re.fullmatch(NUMBER, value):
        return value
    text: str = value
    for pattern, replacement in REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    return text


def escape_formulas(column: "pa.Array | pa.ChunkedArray") -> "pa.Array | pa.ChunkedArray":
    """Apply `escape_formula` to a whole Arrow column. A column that is not text is returned as it is."""
    # Imported here, so that the commands which print a few rows do not wait for Arrow.
    import pyarrow as pa
    import pyarrow.compute as pc

    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if kind not in (pa.string(), pa.large_string(), pa.string_view()):
        return column
    texts = escaped = column.cast(pa.string() if kind == pa.string() else pa.large_string())
    if not pc.any(pc.match_substring_regex(texts, "|".join(pattern for pattern, _ in REPLACEMENTS))).as_py():
        return texts
    for pattern, replacement in REPLACEMENTS:
        escaped = pc.replace_substring_regex(escaped, pattern, replacement)
    return pc.if_else(pc.match_substring_regex(texts, f"^{NUMBER}$"), texts, escaped)
