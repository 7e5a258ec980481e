import json
import random

import pytest

from hottopic.cli.commands.search import search
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.store.collections import create_collection
from hottopic.store.database import transaction
from hottopic.store.headlines.written import attach_answer, list_leading_topics, save_answer
from tests.corrections.shortcuts import check_rankings, correct, read_views, story_of
from tests.made_up import MONDAY, select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day, report_of
from tests.store.posts.shortcuts import change, forget_author, list_tables_holding, prune
from tests.stored_topics import add_side, change_topic, find_topic

FERRY = "Island ferry timetable changes next month"


@pytest.fixture
def stories(collection):
    """Otters, the bridge and the comet, over three days. Authors a0, a1, ... write on each day."""
    rank_day(collection, 0, {OTTERS: 12, BRIDGE: 8, COMET: 6}, others=20)
    rank_day(collection, 1, {OTTERS: 10, BRIDGE: 9}, others=27)
    rank_day(collection, 2, {OTTERS: 11, COMET: 9}, others=26)
    link(collection)
    return [story_of(text) for text in (OTTERS, BRIDGE, COMET)]


def course(story_id):
    return select("select rank, posts, status from hot_topics where story_id = %s order by day", story_id)


def test_a_name_holds_on_all_days_and_on_later_ones_and_is_found(collection, stories, capsys):
    correct("rename", stories[0], "  Zoo\x1b[31m <b>babies</b>\n")
    rank_day(collection, 3, {OTTERS: 30})
    name = "Zoo [31m <b>babies</b>"
    assert report_of(collection, 3).topics[0].name == name
    assert select("select name, count(*) from hot_topics where story_id = %s group by 1", stories[0]) == [
        (name, 4)
    ]
    search(["babies"], as_json=True)
    assert [found["name"] for found in json.loads(capsys.readouterr().out)] == [name]


def test_a_hidden_story_leaves_no_hole_and_stays_hidden_even_before_linking(collection, stories):
    correct("hide", stories[0])
    assert course(stories[1]) == [(1, 8, "new"), (1, 9, "steady")]
    rank_day(collection, 2, {OTTERS: 15, COMET: 9})
    assert story_of(OTTERS) is None
    rank_day(collection, 3, {OTTERS: 30, FERRY: 4})
    assert [(topic.rank, topic.title) for topic in report_of(collection, 3).topics] == [(1, FERRY)]
    assert story_of(OTTERS) is None
    assert select("select count(*) from posts where text = %s", OTTERS) == [(67,)]
    check_rankings()


def test_a_merged_story_has_one_topic_a_day_with_all_posts_and_sides(collection, stories):
    _, bridge, comet = stories
    add_side(0, 2, "girders", 3)
    add_side(0, 3, "telescopes", 4)
    select("update stored_posts set author = 'a12' where id = '0-25' returning 1")  # who wrote of both
    correct("merge", comet, bridge)
    assert course(comet) == [(1, 14, "new"), (2, 9, "steady"), (2, 9, "steady")]
    assert course(bridge) == []
    assert select("select title, authors from hot_topics where day = %s and rank = 1", MONDAY) == [
        (BRIDGE, 13)
    ]
    assert select("select side, name from sides order by 1") == [(1, "telescopes"), (2, "girders")]
    rank_day(collection, 3, {BRIDGE: 20, COMET: 10}, others=16)
    link(collection)
    assert course(comet)[-1] == (1, 30, "rising")
    check_rankings()


def test_undo_takes_back_the_latest_correction_and_restores_exactly(collection, stories):
    chance, states = random.Random(1), []
    add_side(0, 2, "girders", 3)
    for first, second, third in (chance.sample(stories, 3) for _ in range(2)):
        steps = [("rename", second, "Two"), ("merge", first, second), ("merge", third, first)]
        steps += [("rename", first, "All")]
        for step in [*steps[: chance.randint(1, 4)], ("hide", second)]:
            states.append(read_views())
            correct(*step)
            check_rankings()
            assert read_views() != states[-1]
        while states:
            correct("undo", second)
            # A merged topic is a new row whenever it is made.
            if len(states) < 3:
                assert read_views() == states[-1]
            states.pop()
    assert select("select from corrections") == []


def test_a_name_outranks_a_headline_which_undo_brings_back(collection, stories):
    row = {"day": MONDAY, "digest": "", "post_keys": [], "posts": 12, "headline": "Pups", "summary": "Born."}
    answer = change(save_answer, collection, row)
    change(attach_answer, find_topic(0, 1), answer)
    correct("rename", stories[0], "Zoo babies")
    change(attach_answer, find_topic(1, 1), answer)  # as if the model was writing meanwhile
    assert select("select from hot_topics where headline notnull") == []
    assert 1 not in {topic.rank for topic in change(list_leading_topics, collection, MONDAY, 10)}
    correct("undo", stories[0])
    assert select("select day, headline from hot_topics where headline notnull") == [(MONDAY, "Pups")]


def test_a_title_that_only_repeats_the_name_follows_it(stories):
    change_topic(0, 1, name="Otters", title="Otters", title_post=None)
    before = read_views()
    correct("rename", stories[0], "Zoo babies")
    titles = select("select title from hot_topics where story_id = %s order by day", stories[0])
    assert titles == [("Zoo babies",), (OTTERS,), (OTTERS,)]
    correct("undo", stories[0])
    assert read_views() == before


def test_mistakes_are_refused_with_their_cause(collection, stories):
    otters, bridge, comet = stories
    with transaction() as connection:
        other = create_collection(connection, "other")
    rank_day(other, 0, {FERRY: 5})
    link(other)
    correct("merge", otters, bridge)
    correct("hide", comet)
    for command, cause in [
        (("hide", 999), "no story 999"),
        (("merge", otters, 999), "no story 999"),
        (("merge", bridge, otters), "one story already"),
        (("merge", otters, story_of(FERRY)), "one collection"),
        (("merge", otters, comet), "is hidden"),
        (("rename", otters, " \n"), "empty"),
        (("rename", otters, "x" * 201), "at most 200"),
        (("undo", story_of(FERRY)), "no correction"),
    ]:
        with pytest.raises(HottopicError, match=cause):
            correct(*command)
    assert len(select("select from corrections")) == 2


@pytest.mark.parametrize("is_pruned", [False, True])
def test_forgetting_reaches_hidden_and_merged_topics_and_the_name(collection, is_pruned):
    secret = "Zanzibarite quokkas"
    rank_day(collection, 0, {secret: 1, OTTERS: 12, BRIDGE: 8, f"{COMET} xylophonium": 1}, others=20)
    select("update stored_posts set author = 'mallory' where id in ('0-0', '0-1', '0-21') returning 1")
    link(collection)
    hidden, otters, bridge, comet = map(story_of, (secret, OTTERS, BRIDGE, COMET))
    if is_pruned:
        select("update analyses set data_version = 1 returning 1")
        save_terms(collection)
        prune(collection)
    correct("hide", hidden)
    correct("merge", bridge, comet)
    correct("merge", bridge, otters)
    assert select("select posts, authors from hot_topics") == [(21, 20)]
    correct("rename", bridge, "Otter news, with Xylophonium")
    if not is_pruned:
        save_terms(collection)
    forget_author("mallory")
    assert list_tables_holding("zanzibar|xylophon") == []
    assert select("select rank, name, posts, authors from hot_topics") == [(1, "Otter news, with …", 19, 19)]
    assert select("select kind from corrections order by 1") == [("merge",), ("merge",), ("rename",)]
    assert not select("select from anchor_posts where post_key not in (select post_key from posts)")
    for _ in range(3):
        correct("undo", bridge)
    assert select("select rank, posts from hot_topics order by 1") == [(1, 11), (2, 8)]


def save_terms(collection):
    """Store the first day's terms, which `rank_day` leaves out."""
    with transaction() as connection:
        StoredDay(connection, collection, MONDAY, Options(), is_backfill=True).run_through(STAGES[0])


def test_corrections_outlive_pruning_and_can_still_be_undone(collection, stories):
    otters, bridge, comet = stories
    correct("hide", otters)
    correct("merge", bridge, comet)
    before = read_views()["stories"]
    select("update analyses set data_version = day - %s + 1 returning 1", MONDAY)
    prune(collection, days=3)
    assert select("select from anchor_posts union all select from assignments") == []
    assert read_views()["stories"] == before
    rank_day(collection, 3, {OTTERS: 9, COMET: 5})
    link(collection)
    assert (story_of(OTTERS), story_of(COMET)) == (None, bridge)
    correct("undo", otters)
    correct("undo", comet)
    assert select("select story_id, posts from stories order by 2") == [
        (bridge, 17),
        (comet, 20),
        (otters, 42),
    ]
