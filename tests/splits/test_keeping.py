"""Reading the user's own columns, with no database."""

import json
from itertools import permutations
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hottopic
from hottopic.cli.commands.detect import detect
from hottopic.errors import HottopicError
from hottopic.importing.files import read_posts
from hottopic.importing.inspection import describe_file
from hottopic.importing.options import ReadOptions, parse_read_options
from hottopic.kept_columns import join_fields, list_field_names, read_field
from hottopic.posts import drop_duplicates
from hottopic.report.split_wording import describe_split
from hottopic.splits import Tally, list_parts
from tests.made_up import NOON, post, table, week_rows

FRAME = pd.DataFrame(
    {
        "created_at": ["2025-03-10 10:00"] * 3,
        "text": ["one", "two", "three"],
        "Air Line": [' Sky "Hop" ', None, "海航"],
        "stars": [5, 1, None],
        "is_paid": [True, False, True],
    }
)
WRITERS = {
    "a.csv": lambda path: FRAME.to_csv(path, index=False),
    "a.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "a.json": lambda path: FRAME.to_json(path, orient="records"),
    "a.parquet": FRAME.to_parquet,
    "a.xlsx": lambda path: FRAME.to_excel(path, index=False),
}
PRINTABLE = st.text(st.sampled_from('ab",:{}\\ .*é字'), min_size=1, max_size=6)


def read_fields(path, *keep):
    posts = read_posts([path], ReadOptions(keep=keep)).posts
    return [fields and json.loads(fields) for fields in posts["fields"].to_pylist()]


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_file_gives_the_same_values(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    assert read_fields(path, "airline", "stars", "paid=is_paid") == [
        {"airline": 'Sky "Hop"', "stars": "5", "paid": "true"},
        {"stars": "1", "paid": "false"},
        {"airline": "海航", "paid": "true"},
    ]
    assert read_fields(path) == [None] * 3
    with pytest.raises(HottopicError, match="no column 'brand'"):
        read_fields(path, "brand")


def test_a_column_is_found_by_its_number_or_path_and_in_any_record(tmp_path):
    WRITERS["a.csv"](path := tmp_path / "a.csv")
    assert read_fields(path, "score=4")[0] == {"score": "5"}
    assert "  Kept        is_paid: true (2), false (1)" in describe_file(path, ReadOptions(keep=["is_paid"]))
    records = [
        {"text": "one", "date": "2025-03-10"},
        {"text": "two", "date": "2025-03-10", "ad": {"by": "x" * 300}},
    ]
    path.write_text(json.dumps(records))
    assert read_fields(path, "ad.by") == [None, {"ad.by": "x" * 200}]


@pytest.mark.parametrize("keep", [[""], ["a="], ["a=1", "a=2"], list("abcdefghijklmnopqrstu")])
def test_a_bad_flag_is_refused(keep):
    with pytest.raises(HottopicError, match=r"^--keep: "):
        parse_read_options(None, None, None, None, None, keep)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(PRINTABLE, st.none() | PRINTABLE, min_size=1, max_size=4))
def test_any_names_and_values_come_back_as_they_were(row):
    fields = join_fields({name: pa.array([value], pa.string()) for name, value in row.items()})
    given_values = {name: value for name, value in row.items() if value}
    assert json.loads(fields[0].as_py() or "{}") == given_values
    assert list_field_names(fields) == sorted(given_values)
    assert {name: read_field(fields, name)[0].as_py() for name in row} == row


def test_copies_merge_column_by_column_in_any_order():
    copies = [
        post("1", fields='{"brand":"Old","region":"North"}'),
        post("1", fields='{"brand":"New"}', seen_at=NOON.replace(hour=13)),
        post("1", seen_at=NOON.replace(hour=14)),
    ]
    merged = {drop_duplicates(table(*order))["fields"][0].as_py() for order in permutations(copies)}
    assert merged == {'{"brand":"New","region":"North"}'}


@pytest.mark.parametrize(
    ("counts", "line"),
    [
        ({"negative": 61, "positive": 39}, "61% negative"),
        ({"United": 80, "Delta": 20}, "mostly United"),
        ({"a": 25, "b": 40, "c": 35}, "40% b, 35% c"),
        ({"5": 100}, "all stars = 5"),
        ({"x\x1b": 7}, "all x (of 7 posts with a value)"),
    ],
)
def test_a_split_in_words(counts, line):
    tallies = [Tally(1, "stars", value, posts) for value, posts in counts.items()]
    assert describe_split(list_parts(tallies, ["stars"])[1], 100) == line


def test_topics_are_the_same_with_columns_and_count_them(home, capsys):
    frame = pd.DataFrame(week_rows(3))
    frame["desk"] = ["north", "north", "south"] * (len(frame) // 3) + ["north"] * (len(frame) % 3)
    plain, kept = hottopic.detect(frame), hottopic.detect(frame, keep=["desk"])
    assert kept.assignments.equals(plain.assignments)
    counted = frame["desk"][kept.assignments["rank"].eq(1).fillna(False)].value_counts().to_dict()
    assert {part["value"]: part["posts"] for part in kept.topics["splits"][0]} == counted

    frame.to_csv("posts.csv", index=False)
    detect([Path("posts.csv")], keep=["desk"], as_json=True)
    assert json.loads(capsys.readouterr().out)[0]["splits"] == list(kept.topics["splits"][0])
