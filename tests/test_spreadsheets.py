import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.output.spreadsheets import MAY_HOLD_FORMULA, escape_formula, escape_formulas


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("=1+1", "'=1+1"),
        ("@ana hello", "'@ana hello"),
        ("-2+3", "'-2+3"),
        ("+cmd|' /C calc'!A0", "'+cmd|' /C calc'!A0"),
        (' "＝1', "' \"＝1"),
        ("\tplain", "'\tplain"),
        ("fine;=1+1", "fine;'=1+1"),
        ("fine\n=1+1", "fine\n'=1+1"),
        ("a - b = c; d", "a - b = c; d"),
        ("-1001234", "-1001234"),
        ("-1.5e-07", "-1.5e-07"),
        (-3, -3),
        (None, None),
    ],
)
def test_only_formulas_are_escaped(value, written):
    assert escape_formula(value) == written


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.none() | st.text('=-@＋;" \t\r\n1.ea', max_size=6)))
def test_a_column_follows_the_same_rule(values):
    expected = list(map(escape_formula, values))
    column = pa.array(values, pa.string())
    for kind in (column, column.dictionary_encode(), pa.chunked_array([column.cast(pa.large_string())])):
        assert escape_formulas(kind).to_pylist() == expected


def test_a_column_of_numbers_is_left_alone():
    assert escape_formulas(pa.array([-1, None])).to_pylist() == [-1, None]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text('a1 "=-@;\t\r\n＝', max_size=5))
def test_the_quick_test_misses_no_formula(cell):
    assert MAY_HOLD_FORMULA.search(f"\0{cell}") or escape_formula(cell) == cell
