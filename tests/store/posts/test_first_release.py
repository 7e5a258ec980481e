"""Posts, imports, forgotten names and pruned days that the first release stored."""

from datetime import UTC, datetime, timedelta
from hashlib import blake2b, sha256
from pathlib import Path

import psycopg
import pytest

from hottopic.forgetting.untraced import erase_all_quotes
from hottopic.store.analyses.days import list_days
from hottopic.store.collections import create_collection, find_collection
from hottopic.store.posts.loading import load_posts
from tests.made_up import MONDAY, NOON, analyse, post, save, select, write_days
from tests.store.posts.shortcuts import (
    LONG_ID,
    NEW_YORK,
    change,
    count_posts,
    forget_author,
    list_tables_holding,
    numbered,
    prune,
    run,
    stored_ids,
    unrecord_suppliers,
    write,
)

FIRST_RELEASE = Path(__file__).parent.parent / "schema_0003.sql"
CONCERT = "My xylophonium concert in the harbour crypt was cancelled tonight"


@pytest.fixture
def migrate(make_database):
    """Runs statements on the first release's database, and returns its collection after the migrations."""

    def migrate(*statements):
        database = make_database(is_migrated=False)
        for script in (FIRST_RELEASE.read_text(), ";".join(statements)):
            with psycopg.connect(database) as connection:
                connection.execute(script)
        return change(find_collection, "default")

    return migrate


def hash_content(minute):
    seconds = int(datetime(2025, 3, 10, 10, minute, tzinfo=UTC).timestamp())
    return blake2b(f"{seconds}\nana\npost {minute}".encode(), digest_size=8).hexdigest()


def insert_post(id, minute):
    return f"""insert into stored_posts
                   (collection_id, day, is_date_only, namespace, id, created_at, text, author)
               values (1, '2025-03-10', false, '{hash_content(minute)}', '{id}', '2025-03-10 10:{minute}Z',
                       'post {minute}', 'ana')"""


def test_its_short_ids_tombstones_and_forgotten_names_still_hold(migrate):
    collection = migrate(
        *(insert_post(*row) for row in [(1, 10), (2, 11), (3, 11)]),
        f"insert into tombstones values (1, '{hash_content(12)}', '4')",
        *(
            f"insert into forgotten_names values (1, '{sha256(name).hexdigest()}')"
            for name in (b"ada", b"123456789")
        ),
        "update import_skips set content = null",
    )
    before = count_posts()
    run(write("same.csv", numbered([10, 11, 11, 12])), write("renumbered.csv", numbered([12, 11, 10], 7)))
    assert count_posts() == before
    for each in (collection, change(create_collection, "later")):
        assert save(each, post("1", author="Ada"), post("123456789"), post("2", repost_of="123456789")) == 0
    assert select("select reason from skipped_rows") == [("the time (forgotten) cannot be read as a date",)]


def test_posts_that_it_moved_into_a_pruned_day_come_out_again(migrate):
    collection = migrate("update days set is_pruned = true where day = '2025-03-10'")
    [(day, posts)] = select("select day, posts from days where not is_pruned order by day limit 1")
    assert select("select day, count(*) from posts group by 1 order by 1 limit 1") == [(day, posts)]
    assert save(collection, post("new")) == 0


def test_naming_its_files_again_adds_nothing_and_correcting_one_spares_the_others(collection):
    header = f"id,created_at,text,likes\n{LONG_ID},2025-03-10 10:00"
    old, new = write("old.csv", f"{header},Fgo,1\n"), write("new.csv", f"{header},Fog,900\n", day=1)
    first, second = write("a.csv", numbered(range(4)), day=1), write("b.csv", numbered(range(2, 6), 3))
    run(old, new, first, second)
    unrecord_suppliers()
    assert run(old, new, first, second) == [False] * 4
    run(old, encoding="utf-8")
    assert select("select text, likes from posts where id = %s", LONG_ID) == [("Fog", 900)]
    run(first, **NEW_YORK)
    assert count_posts() == 1 + 8
    run(second, **NEW_YORK)
    assert count_posts() == 1 + 6


def test_a_file_of_its_that_has_moved_or_grown_can_be_corrected(collection):
    run(write("a.csv", numbered(range(3))), write("b.csv", numbered(range(10, 13))))
    unrecord_suppliers()
    run(Path("a.csv").rename("moved.csv"), write("b.csv", numbered(range(10, 14)), day=1), **NEW_YORK)
    assert select("select count(*), min(created_at) from posts") == [(7, NOON + timedelta(hours=2))]


@pytest.fixture
def untraced(collection):
    """Monday is pruned, with a topic of Ada's post and its retweets."""
    path = write_days("posts.csv", 0, 5)
    with path.open("a") as file:
        for n, text in enumerate([CONCERT] + [f"RT @ada: {CONCERT}"] * 20):
            file.write(f"concert-{n},2025-03-10T12:00:00Z,{text},{f'fan{n}' if n else 'ada'},0,0,0\n")
    run(path)
    analyse()
    prune(collection)
    unrecord_suppliers()
    assert {"topics", "day_terms"} <= set(list_tables_holding("xylophon"))
    return path


TITLES = "select topic_id, title, name from hot_topics where day = '2025-03-10' and title !~ 'xylophon'"


def test_an_author_leaves_a_day_that_it_pruned_if_the_file_is_still_there(untraced):
    others = set(select(TITLES))
    assert forget_author("ada").pruned_posts == 21
    assert list_tables_holding("xylophon|crypt") == []
    assert set(select(TITLES)) == others
    ranks = select("select rank from hot_topics where day = %s order by 1", MONDAY)
    assert ranks == [(rank,) for rank in range(1, len(others) + 1)]


def test_without_the_file_all_quotes_of_such_a_day_can_be_dropped(collection, untraced):
    untraced.unlink()
    kept, later = stored_ids(), select("select * from hot_topics where day > %s", MONDAY)
    assert forget_author("ada").unknown_authors == ["ada"]
    change(erase_all_quotes, collection)
    assert select("select from hot_topics where day = %s and title <> name", MONDAY) == []
    assert select("select min(posts) from term_counts where day = %s and term <> ''", MONDAY) == [(3,)]
    assert (stored_ids(), select("select * from hot_topics where day > %s", MONDAY)) == (kept, later)


def write_threads(rows, header):
    lines = (f'{n},2025-03-10 10:0{n},"Body {n}\nmore",Title {n},ana\n' for n in range(rows))
    return write("threads.csv", header + "\n" + "".join(lines), day=rows)


@pytest.mark.parametrize("reading", [{}, NEW_YORK])
@pytest.mark.parametrize("id_column", ["id", "other"])
@pytest.mark.parametrize("as_then", ["text,unread,author", "unread,text,author", "text,title,unread"])
def test_a_file_that_is_now_read_more_fully_adds_only_its_new_rows(collection, id_column, as_then, reading):
    run(write_threads(3, f"{id_column},created_at,{as_then}"), write("other.csv", numbered([0, 1])))
    unrecord_suppliers()
    run(write_threads(4, f"{id_column},created_at,text,title,author"), **reading)
    expected = [*(f"Title {n}\nBody {n}\nmore" for n in range(4)), "post 0", "post 1"]
    assert sorted(select("select text, author from posts")) == [(text, "ana") for text in expected]


def test_a_post_that_gains_only_an_id_is_loaded_and_analysed_again(collection):
    row = f"created_at,text,author\n{LONG_ID},2025-03-10 10:00,Fog,ana\n"
    run(write("old.csv", f"unread,{row}"))
    unrecord_suppliers()
    analyse()
    assert change(load_posts, collection, MONDAY)["id"].to_pylist() != [LONG_ID]
    run(write("new.csv", f"id,{row}"))
    assert change(load_posts, collection, MONDAY)["id"].to_pylist() == [LONG_ID]
    assert [state.is_stale for state in change(list_days, collection)] == [True]


def test_a_post_that_it_forgot_stays_out_though_its_text_is_now_read_more_fully(migrate):
    migrate(f"insert into tombstones values (1, '{hash_content(12)}', '4')")
    rows = "".join(f"{n},2025-03-10 10:{n},post {n},Title {n},ana\n" for n in (11, 12))
    run(write("threads.csv", f"id,created_at,text,title,author\n{rows}"))
    assert select("select text from posts where text like 'Title%%'") == [("Title 11\npost 11",)]
