import json
from collections import Counter, defaultdict
from datetime import date

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hottopic.importing.files import merge_batches, read_batches
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.posts import POST_SCHEMA, assign_days, sort_posts
from hottopic.store.database import query, transaction
from hottopic.store.posts.loading import load_posts
from tests.made_up import NOON, analyse, post, save, select, week_rows
from tests.store.posts.shortcuts import LONG_ID, NEW_YORK, count_posts, numbered, run, write

ROWS = "id,created_at,text\n1,2025-03-10 22:00,Fog\n2,soon,Rain\n"

pytestmark = pytest.mark.usefixtures("collection")


def test_a_corrected_flag_replaces_the_earlier_reading_and_no_flags_leave_it():
    path = write("posts.csv", ROWS)
    assert run(path) + run(path, **NEW_YORK) + run(path) == [True, True, False]
    run(write("posts.csv", ROWS + "3,2025-03-10 23:00,Sun\n"))
    assert select("select id, day::text from posts order by 1") == [("1", "2025-03-11"), ("3", "2025-03-11")]
    assert select("select day::text from days") == [("2025-03-11",)]
    assert select("select line, content from skipped_rows") == [(3, "2,soon,Rain")]


def test_reading_an_old_file_again_undoes_nothing_of_a_newer_one():
    header = f"id,created_at,text,likes\n{LONG_ID},2025-03-10 10:00"
    old, new = write("old.csv", f"{header},Fgo,1\n"), write("new.csv", f"{header},Fog,900\n", day=1)
    run(old, new)
    before = select("select post_key, posts_version, counts_version from posts, days")
    assert run(old, encoding="utf-8") == [True]
    assert select("select text, likes from posts") == [("Fog", 900)]
    assert select("select post_key, posts_version, counts_version from posts, days") == before
    assert select("select text from post_versions order by 1") == [("Fgo",), (None,)]


def test_correcting_one_files_zone_keeps_the_rows_that_another_gave():
    first, second = write("a.csv", numbered(range(4))), write("b.csv", numbered(range(2, 6), 3))
    run(first, second)
    run(first, **NEW_YORK)
    assert count_posts() == 8
    run(second, **NEW_YORK)
    assert count_posts() == 6


def test_correcting_a_file_keeps_what_a_crawl_gave(collection):
    path = write("a.csv", f"id,created_at,text\n{LONG_ID},2025-03-10 12:00,Fog\n")
    run(path)
    save(collection, post(LONG_ID, "Fog", namespace=str(int(NOON.timestamp()))))
    run(path, **NEW_YORK)
    assert count_posts() == 2


def test_overlapping_exports_that_renumber_their_rows_double_nothing():
    run(write("a.csv", numbered(range(50))), write("b.csv", numbered(range(10, 60)), day=1))
    assert count_posts() == 60


def test_a_count_is_that_of_the_latest_file_which_has_one():
    row = f"{LONG_ID},2025-03-10 10:00,Fog"
    monday = write("monday.csv", f"id,created_at,text,likes\n{row},5\n")
    wednesday = write("wednesday.csv", f"id,created_at,text\n{row}\n", day=2)
    run(monday, wednesday, write("tuesday.csv", f"id,created_at,text,likes\n{row},900\n", day=1))
    assert select("select likes from posts") == [(900,)]


def test_a_file_that_is_rewritten_again_and_again_piles_up_no_versions():
    for day in range(4):
        run(write("latest.csv", numbered(range(day, day + 3)), day))
    assert count_posts() == 6
    assert select("select from post_versions group by post_key having count(*) > 1") == []


def test_a_rewritten_file_with_a_new_zone_corrects_the_rows_that_it_still_has():
    def export(numbers):
        return json.dumps([{"created_at": f"2025-03-10 10:{n:02}", "text": f"post {n}"} for n in numbers])

    run(write("posts.json", export(range(3))))
    run(write("posts.json", export(range(1, 4)), day=1), **NEW_YORK)
    hours = select("select extract(hour from created_at at time zone 'UTC') from posts order by text")
    assert hours == [(10,), (14,), (14,), (14,)]


def test_a_file_that_holds_another_days_posts_each_day_loses_none():
    for day, other in ((10, "Fog"), (11, "Sun")):
        run(write("today.csv", f"text,author\n{other},bo\nGood morning,ana\n", day), day=date(2025, 3, day))
    assert count_posts() == 4


def test_a_corrected_day_leaves_no_empty_day_and_no_row_of_its_analysis():
    path = write("posts.csv", "text\n" + "".join(f'"{row["text"]}"\n' for row in week_rows(0)))
    for day in (20, 10):
        run(path, day=date(2025, 3, day))
        analyse()
    assert select("select day from days union select day from analyses") == [(date(2025, 3, 10),)]
    kept = "select unnest(post_keys) from post_vectors union select post_key from assignments"
    assert select(f"{kept} except select post_key from posts") == []


READINGS = [ReadOptions(), ReadOptions(encoding="utf-8"), ReadOptions(source_timezone="-05:00")]
ROW = st.tuples(
    st.integers(0, 3),  # which post
    st.sampled_from(["", " edited"]),
    st.sampled_from(["", "5", "900"]),
    st.sampled_from(["", "2025-03-11T12:00:00Z", "2025-03-13T12:00:00Z"]),
)
EXPORT = st.tuples(
    st.sampled_from(["long", "short", "none"]), st.lists(ROW, min_size=1, max_size=5), st.integers(0, 3)
)


def write_export(number, ids, rows, day):
    lines = [f"id,created_at,text,author,likes,seen_at,file {number}"]
    for line, (which, edit, likes, seen_at) in enumerate(rows):
        id = {"long": f"{LONG_ID}{which}", "short": line, "none": ""}[ids]
        lines.append(f"{id},2025-03-10 2{which}:00:00,post {which}{edit},ana,{likes},{seen_at},")
    return write(f"{number}.csv", "\n".join(lines), day)


# A post that is given again unchanged is not written again, so its stored `seen_at` can be earlier.
STORED_ALIKE = [name for name in POST_SCHEMA.names if name != "seen_at"]


def assert_stored_as_in_memory(connection, collection, readings):
    """Compare, and then undo the transaction."""
    days = dict(query(connection, "select day, posts from days").all())
    stored = pa.concat_tables(load_posts(connection, collection, day) for day in days)
    connection.rollback()
    batches = [batch for path in sorted(readings) for batch in read_batches(path, readings[path])]
    in_memory = merge_batches(batches).posts
    assert (
        sort_posts(stored).select(STORED_ALIKE).to_pylist()
        == sort_posts(in_memory).select(STORED_ALIKE).to_pylist()
    )
    assert days == {
        each["values"]: each["counts"] for each in assign_days(in_memory, "UTC").value_counts().to_pylist()
    }


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(EXPORT, min_size=2, max_size=4),
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from(READINGS)), min_size=2, max_size=8),
)
def test_the_stored_posts_are_those_of_the_files_and_their_last_readings_in_any_order(
    collection, exports, runs
):
    paths = [write_export(number, *export) for number, export in enumerate(exports)]
    readings = {}
    with transaction() as connection:
        for number, reading in runs:
            path = paths[number % len(paths)]
            store_file(connection, collection, path, reading)
            if path not in readings or reading != ReadOptions():
                readings[path] = reading
        assert_stored_as_in_memory(connection, collection, readings)


FEW_ROWS = st.tuples(st.integers(0, 1), st.just(""), st.sampled_from(["5", "900"]), st.just(""))


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["long", "short", "none"]),
    st.lists(st.tuples(st.integers(0, 2), FEW_ROWS, st.integers(0, 4)), min_size=4, max_size=9),
)
def test_files_that_grow_and_repeat_each_other_give_the_posts_of_their_last_contents(
    collection, ids, additions
):
    rows, days, paths = defaultdict(list), Counter(), set()
    with transaction() as connection:
        for number, row, days_later in additions:
            rows[number].append(row)
            days[number] += days_later
            paths.add(path := write_export(number, ids, rows[number], days[number]))
            store_file(connection, collection, path, ReadOptions())
        assert_stored_as_in_memory(connection, collection, dict.fromkeys(paths, ReadOptions()))


def with_likes(likes, header=""):
    rows = (f"{LONG_ID}{n},2025-03-10 10:00,post {n},{each}\n" for n, each in enumerate(likes))
    return f"id,created_at,text,likes{header}\n" + "".join(rows)


def list_writers():
    return select("select xmin::text from stored_posts order by id")


@pytest.mark.parametrize("name", ["a.csv", "b.csv"])
@pytest.mark.parametrize("header", ["", " "])
def test_a_post_that_is_given_again_unchanged_is_not_written_again(name, header):
    """The file has grown, is rewritten, or is another."""
    run(write("a.csv", with_likes([1, 2])))
    before = list_writers()
    run(write(name, with_likes([1, 2, 3], header), day=1))
    assert (list_writers()[:2], count_posts()) == (before, 3)


def test_a_repeated_post_keeps_its_later_time_and_its_second_supplier():
    first = write("a.csv", with_likes([5]))
    run(first, write("c.csv", with_likes([5], " "), day=2))
    run(first, **NEW_YORK)
    run(write("b.csv", with_likes([900]), day=1))
    assert select("select likes from posts order by created_at") == [(5,), (5,)]


def test_a_grown_file_counts_as_seen_when_it_last_grew():
    run(write("a.csv", with_likes([5, 5])), write("b.csv", with_likes([900]), day=1))
    run(write("a.csv", with_likes([5, 5, 5]), day=3))
    run(write("c.csv", with_likes([700, 700]), day=2))
    assert select("select likes from posts") == [(5,)] * 3
    assert select("select posts, new_posts from imports order by import_id limit 1") == [(3, 1)]


def test_a_half_written_last_row_is_replaced_when_the_file_has_grown():
    whole = "id,created_at,author,text\n" + "".join(f"{n},2025-03-10 10:0{n},ana,Fog\n" for n in range(3))
    run(write("a.csv", whole[:-2]))
    run(write("a.csv", whole, day=1))
    assert select("select text from posts") == [("Fog",)] * 3


@pytest.mark.parametrize("name", ["today.csv", "moved.csv"])
def test_correcting_a_rewritten_file_also_corrects_the_rows_that_it_repeated(name):
    contents = ["text,author\nFog,bo\n", "text,author\nSun,ana\nFog,bo\n"]
    for day, content in enumerate(contents):
        run(write("today.csv", content, day), day=date(2025, 3, 20))
    run(write(name, contents[-1]), day=date(2025, 3, 10))
    assert select("select day from posts") == [(date(2025, 3, 10),)] * 2
