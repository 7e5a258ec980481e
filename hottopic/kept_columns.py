"""The user's own columns. A post carries them as one JSON object of texts, in its column `fields`.

The object has one spelling, with sorted keys and no spaces, so equal values are equal strings.
"""

import re
from collections.abc import Mapping
from typing import TypeAlias

import orjson
import pyarrow as pa
import pyarrow.compute as pc

Column: TypeAlias = pa.Array | pa.ChunkedArray

_VALUE = r'(?:[^"\\]|\\.)*'


def join_fields(columns: Mapping[str, Column]) -> Column:
    """Return the object of each row, without its nulls, or null if it has no value."""
    members = []
    for name in sorted(columns):
        printable = pc.replace_substring_regex(columns[name], r"[\x00-\x1f]+", " ")
        escaped = pc.replace_substring_regex(printable, r'["\\]', r"\\\0")
        members.append(pc.binary_join_element_wise(f',{_spell_key(name)}"', escaped, '"', "").fill_null(""))
    inside = pc.utf8_slice_codeunits(pc.binary_join_element_wise(*members, ""), 1)
    return pc.if_else(pc.equal(inside, ""), None, pc.binary_join_element_wise("{", inside, "}", ""))


def read_field(fields: Column, name: str) -> Column:
    """Return each row's value of one column, or null."""
    found = pc.extract_regex(fields, f'[{{,]{re.escape(_spell_key(name))}"(?P<value>{_VALUE})"')
    return pc.replace_substring_regex(pc.struct_field(found, "value"), r"\\(.)", r"\1")


def list_field_names(fields: Column) -> list[str]:
    # Without their values, the objects are few.
    shapes = pc.replace_substring_regex(fields.drop_null().unique(), f'("{_VALUE}":)"{_VALUE}"', r"\1null")
    return sorted({name for shape in shapes.unique().to_pylist() for name in orjson.loads(shape)})


def _spell_key(name: str) -> str:
    return f"{orjson.dumps(name).decode()}:"
