"""What a change redoes, and what it leaves alone."""

import threading
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

import hottopic
from hottopic.cluster import METHODS
from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.pipeline import stored
from hottopic.pipeline.collections import open_collection
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.pipeline.stored_batches import rank_days
from hottopic.store.analyses import rankings, steps, term_counts
from hottopic.store.database import transaction
from hottopic.store.posts import loading
from hottopic.tasks.analyse import run_stage
from hottopic.tasks.ingest import import_file, prepare_collection
from hottopic.tasks.link import link_stories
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
from tests.store.posts.shortcuts import forget_post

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
    monkeypatch.setattr("hottopic.pipeline.stored.__version__", "99.0")
    assert analyse() == {4: EVERY_STEP, 5: EVERY_STEP}


def test_another_method_is_stored_beside_the_current_one(analysed):
    before = stored_rankings()
    assert analyse(method="mdpc", topics=3) == dict.fromkeys([0, 1, 4, 5], EVERY_STEP[1:])
    assert stored_rankings() == before
    assert select("select count(*) from decision_graphs") == select("select count(*) from posts")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_stores_what_it_finds_in_memory(database, method):
    tuning = {} if method == "peaks" else {"topics": 3}
    open_collection("default", Choices(method=method, **tuning))
    path = write_days("posts.csv", 0, 1)
    import_file.fn("default", path, ReadOptions())
    analyse()
    assert stored_rankings() == expected_rankings(path, method=method, **tuning)
    lengths = select("select (select sum(w * w) from unnest(weights) w) from post_terms where terms <> '{}'")
    assert [length for (length,) in lengths] == pytest.approx([1] * max(len(lengths), 300), abs=1e-4)


def test_posts_that_arrive_between_two_steps_are_not_missed(collection):
    save(collection, *week_posts(0)[:50])
    run_stage("preprocess", "default", MONDAY, Options(), False)
    save(collection, *week_posts(0))
    run_stage("cluster", "default", MONDAY, Options(), False)
    assert select("select count(*) from post_terms") == [(len(week_posts(0)),)]


@pytest.mark.parametrize("method", ["peaks", "fcm"])
def test_a_worker_that_remembers_nothing_gives_the_same_topics(database, method):
    tuning = {} if method == "peaks" else {"topics": 3}
    open_collection("default", Choices(method=method, **tuning))
    import_file.fn("default", path := write_days("posts.csv", 0, 1), ReadOptions())
    for day in (MONDAY, MONDAY + timedelta(1)):
        for step in EVERY_STEP:
            for memory in (stored._unfinished_work, loading._last_posts, term_counts._last_history):
                memory.clear()
            run_stage(step, "default", day, Options(method, **tuning), False)
    assert stored_rankings() == expected_rankings(path, method=method, **tuning)


def test_the_steps_of_one_process_read_nothing_twice(collection, monkeypatch):
    save(collection, *week_posts(0, 1, 2))
    reads = []
    for module, name in ((loading, "load_day"), (term_counts, "fetch_bulky"), (steps, "fetch_bulky")):
        read = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, r=read, m=module: reads.append(m) or r(*given))
    analyse()
    assert Counter(reads) == {loading: 3, term_counts: 2}


def test_work_that_was_rolled_back_is_not_taken_over(collection):
    import_file.fn("default", path := write_days("posts.csv", 0), ReadOptions())
    run_stage("preprocess", "default", MONDAY, Options(), False)
    with transaction() as connection:
        StoredDay(connection, collection, MONDAY, Options(muted_words=("storm",)), True).run_through(
            STAGES[1]
        )
        connection.rollback()
    analyse()
    assert stored_rankings() == expected_rankings(path)


def test_a_bad_day_stops_no_other_of_its_batch(collection):
    import_file.fn("default", path := write_days("posts.csv", 0, 2), ReadOptions())
    days = [(MONDAY + timedelta(number), Options()) for number in range(3)]
    first, without_posts, last = rank_days("default", days, False)
    assert isinstance(without_posts.error, HottopicError)
    assert list(first.made) == list(last.made) == EVERY_STEP
    assert select(
        "select count(*), count(*) filter (where is_hot) from hot_topics where day = %s", last.day
    ) == [(last.made["rank"].size, last.hot)]
    assert stored_rankings() == expected_rankings(path)
    assert [each.made for each in rank_days("default", days, False)] == [{}] * 3


def test_a_day_that_fails_in_a_batch_is_still_the_history_of_the_next(collection):
    import_file.fn("default", path := write_days("posts.csv", 0, 1), ReadOptions())
    days = [(MONDAY, Options("fcm", embeddings="no use to this method")), (MONDAY + timedelta(1), Options())]
    assert [each.error is None for each in rank_days("default", days, False)] == [False, True]
    assert stored_rankings() == [row for row in expected_rankings(path) if row[0] != MONDAY]


def test_a_batch_misses_no_post_that_arrives_while_it_runs(collection):
    path = write_days("posts.csv", 0, 1, 2)
    import_file.fn("default", write_days("part.csv", 0, 2), ReadOptions())
    save(collection, late := post("late", created_at=NOON + timedelta(1)))
    results = rank_days("default", [(MONDAY + timedelta(number), Options()) for number in range(3)], False)
    next(results)
    import_file.fn("default", path, ReadOptions())
    forget_post(late["id"])
    assert [each.error for each in results] == [None, None]
    assert stored_rankings() == expected_rankings(path)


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
    run_stage("rank", "default", MONDAY, Options(), False)
    assert len(seen) >= 2
    assert all(ranking == old for ranking in seen)
    assert stored_rankings() != old


def test_another_zone_is_refused_once_there_are_posts(collection):
    collection = open_collection("default", Choices(timezone="Asia/Tokyo"))
    save(collection, post("1"))
    with pytest.raises(HottopicError, match=r"begin in Asia/Tokyo.*backfill"):
        open_collection("default", Choices(timezone="UTC"))


def test_mutes_hold_for_a_command_from_another_folder(collection):
    Path("hottopic.toml").write_text("[collections.default]\nmuted_words = ['storm']")
    prepare_collection.fn("default", Choices())
    save(collection, *week_posts(0))
    analyse()
    Path("hottopic.toml").unlink()
    assert analyse() == {}


def test_a_stage_that_runs_again_takes_the_later_ones_with_it(analysed):
    """Another method's mutes change the vocabulary under a closed day's stored vectors."""
    before = stored_rankings()
    run_stage("preprocess", "default", MONDAY, Options("mdpc", muted_words=("storm",)), True)
    run_stage("preprocess", "default", MONDAY, Options(), False)
    assert run_stage("vectorize", "default", MONDAY, Options(), False).name == "Completed"
    assert stored_rankings() == before


def test_stored_stories_and_sides_are_those_found_in_memory(collection):
    path = write_days("posts.csv", 0, 1, 2)
    import_file.fn("default", path, ReadOptions())
    analyse()
    link_stories.fn("default")
    found = hottopic.detect(path).topics
    topics = select("select day, rank, story_id, status, name from hot_topics order by 1, 2")
    assert topics == list(found[["day", "rank", "story_id", "status", "name"]].itertuples(index=False))
    assert {"new", "fading"} <= set(found.status)
    sides = [
        (row.day, row.rank, side["name"], side["posts"]) for row in found.itertuples() for side in row.sides
    ]
    assert select("select day, rank, name, posts from sides order by day, rank, side") == sides


def test_posts_without_authors_give_no_count_of_authors(collection):
    save(collection, *(each | {"author": None} for each in week_posts(0)))
    analyse()
    assert select("select authors from hot_topics union select authors from analyses") == [(None,)]
