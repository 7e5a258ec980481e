"""What a change redoes, and what it leaves alone."""

import threading
from datetime import timedelta
from pathlib import Path

import pytest

from hottopic.cluster import METHODS
from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.store.analyses import rankings
from hottopic.store.collections import open_collection
from hottopic.store.database import transaction
from hottopic.tasks.analyse import cluster_day, preprocess_day, rank_day
from hottopic.tasks.ingest import import_file, prepare_collection
from tests.made_up import (
    MONDAY,
    NOON,
    analyse,
    expected_rankings,
    post,
    save,
    select,
    stored_rankings,
    week_posts,
    write_days,
)

EVERY_STEP = ["preprocess", "vectorize", "cluster", "rank"]
LATER = NOON + timedelta(30)


@pytest.fixture
def analysed(collection):
    """Days 0 and 1 are closed, 4 and 5 open."""
    save(collection, *week_posts(0, 1, 4, 5))
    assert analyse() == dict.fromkeys([0, 1, 4, 5], EVERY_STEP)
    return collection


def test_the_same_posts_again_redo_nothing(analysed):
    save(analysed, *week_posts(0, 5))
    assert analyse() == {}


def test_a_late_post_redoes_its_day_and_the_days_that_have_it_as_history(analysed):
    save(analysed, post("far", created_at=NOON + timedelta(16)))
    analyse()
    save(analysed, post("late", created_at=NOON + timedelta(1)))
    assert analyse() == {1: EVERY_STEP, 4: EVERY_STEP[1:], 5: EVERY_STEP[1:]}


def test_new_counts_redo_only_the_ranking(analysed):
    save(analysed, week_posts(1)[0] | {"likes": 999, "seen_at": LATER})
    assert analyse() == {1: ["rank"]}


def test_new_settings_reach_only_the_open_days_even_when_a_closed_one_changes(analysed):
    Path("hottopic.toml").write_text("[collections.default]\ngranularity = 2")
    save(analysed, week_posts(1)[0] | {"likes": 999, "seen_at": LATER})
    assert analyse() == {1: ["rank"], 4: ["cluster", "rank"], 5: ["cluster", "rank"]}


def test_a_new_release_reaches_only_the_open_days(analysed, monkeypatch):
    monkeypatch.setattr("hottopic.store.analyses.steps.__version__", "99.0")
    assert analyse() == {4: EVERY_STEP, 5: EVERY_STEP}


def test_another_method_is_stored_beside_the_current_one(analysed):
    before = stored_rankings()
    assert analyse(method="mdpc", topics=3) == dict.fromkeys([0, 1, 4, 5], EVERY_STEP[1:])
    assert stored_rankings() == before
    assert select("select count(*) from decision_graphs") == select("select count(*) from posts")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_stores_what_it_finds_in_memory(database, method):
    tuning = {} if method == "peaks" else {"topics": 3}
    with transaction() as connection:
        open_collection(connection, "default", Choices(method=method, **tuning))
    path = write_days("posts.csv", 0, 1)
    import_file.fn("default", path, ReadOptions())
    analyse()
    assert stored_rankings() == expected_rankings(path, method=method, **tuning)
    lengths = select("select (select sum(w * w) from unnest(weights) w) from post_terms where terms <> '{}'")
    assert [length for (length,) in lengths] == pytest.approx([1] * max(len(lengths), 300), abs=1e-4)


def test_posts_that_arrive_between_two_steps_are_not_missed(collection):
    save(collection, *week_posts(0)[:50])
    preprocess_day.fn("default", MONDAY, Options())
    save(collection, *week_posts(0))
    cluster_day.fn("default", MONDAY, Options())
    assert select("select count(*) from post_terms") == [(len(week_posts(0)),)]


def test_a_reader_sees_the_old_ranking_until_the_new_one_is_whole(collection, monkeypatch):
    save(collection, *week_posts(0)[:100])
    analyse()
    old, seen = stored_rankings(), []
    copy_in = rankings.copy_in

    def copy_while_another_reads(*arguments, **constants):
        copy_in(*arguments, **constants)
        reader = threading.Thread(target=lambda: seen.append(stored_rankings()))
        reader.start()
        reader.join()

    monkeypatch.setattr(rankings, "copy_in", copy_while_another_reads)
    save(collection, *week_posts(0))
    rank_day.fn("default", MONDAY, Options())
    assert len(seen) >= 2
    assert all(ranking == old for ranking in seen)
    assert stored_rankings() != old


def test_another_zone_is_refused_once_there_are_posts(collection):
    with transaction() as connection:
        collection = open_collection(connection, "default", Choices(timezone="Asia/Tokyo"))
    save(collection, post("1"))
    with pytest.raises(HottopicError, match=r"begin in Asia/Tokyo.*backfill"), transaction() as connection:
        open_collection(connection, "default", Choices(timezone="UTC"))


def test_mutes_hold_for_a_command_from_another_folder(collection):
    Path("hottopic.toml").write_text("[collections.default]\nmuted_words = ['storm']")
    prepare_collection.fn("default", Choices())
    save(collection, *week_posts(0))
    analyse()
    Path("hottopic.toml").unlink()
    assert analyse() == {}
