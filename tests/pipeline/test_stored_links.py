import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from hottopic.store.collections import create_collection
from hottopic.store.database import query, transaction
from tests.made_up import MONDAY, select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day


def follow(text):
    return select("select story_id, status from hot_topics where title = %s order by day", text)


def test_a_story_keeps_its_id_through_every_status(collection):
    for day, authors in enumerate([10, 30, 30, 8, 0, 9]):
        rank_day(collection, day, {OTTERS: authors, BRIDGE: 5}, others=35 - authors)
    link(collection)
    ids, statuses = zip(*follow(OTTERS), strict=True)
    assert statuses == ("new", "rising", "steady", "fading", "returning")
    assert select("select first_day, peak_day, last_day, posts from stories where story_id = %s", ids[0]) == [
        (MONDAY, MONDAY + timedelta(1), MONDAY + timedelta(5), 87)
    ]


def test_a_story_is_titled_by_its_biggest_day_and_a_silent_week_ends_the_story(collection):
    named = "Harbour zoo names its otter pups"
    for day, text, posts in ((0, OTTERS, 4), (6, named, 9), (7, OTTERS, 3), (15, OTTERS, 5)):
        rank_day(collection, day, {text: posts})
    link(collection)
    assert select("select title, days from stories order by first_day") == [(named, 3), (OTTERS, 1)]


def test_one_account_is_judged_by_its_posts(collection):
    rank_day(collection, 0, {OTTERS: 4}, others=20, author="me")
    rank_day(collection, 1, {OTTERS: 20}, others=4, author="me")
    link(collection)
    assert follow(OTTERS)[1][1] == "rising"


def test_a_redone_day_keeps_its_ids_even_before_it_is_linked(collection):
    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 9, BRIDGE: 5})
    link(collection)
    before = follow(OTTERS), follow(BRIDGE)
    rank_day(collection, 0, {COMET: 1, BRIDGE: 8, OTTERS: 7})
    assert (follow(OTTERS), follow(BRIDGE)) == before
    link(collection)
    assert (follow(OTTERS), follow(BRIDGE)) == before
    assert select("select count(*) from stories") == [(3,)]


def test_a_story_found_to_have_begun_earlier_keeps_its_id(collection):
    rank_day(collection, 2, {OTTERS: 5})
    link(collection)
    [(story, _)] = follow(OTTERS)
    rank_day(collection, 0, {OTTERS: 5})
    link(collection)
    assert follow(OTTERS) == [(story, "new"), (story, "steady")]


def test_only_the_week_after_a_change_is_linked_again(collection):
    for day in (0, 4, 7, 8, 14):
        rank_day(collection, day, {OTTERS: 3})
    assert link(collection) == [0, 4, 7, 8, 14]
    assert link(collection) == []
    rank_day(collection, 0, {OTTERS: 4})
    assert link(collection) == [0, 4, 7]


def test_a_story_splits_when_the_day_that_joined_it_goes(collection):
    for day in (0, 6, 12, 18):
        rank_day(collection, day, {OTTERS: 3})
    link(collection)
    with transaction() as connection:
        query(connection, "delete from days where day = :day", day=MONDAY + timedelta(6))
    link(collection)
    assert select("select days from stories order by first_day") == [(1,), (2,)]


def test_pruned_days_still_carry_stories(collection):
    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 5}, others=5)
    link(collection)
    with transaction() as connection:
        query(connection, "update days set is_pruned = true")
        query(connection, "delete from stored_posts")
    rank_day(collection, 2, {OTTERS: 20}, others=20)
    link(collection)
    assert [status for _, status in follow(OTTERS)] == ["new", "steady", "steady"]


def test_linking_in_any_order_equals_linking_once(collection):
    chance = random.Random(3)
    texts = [OTTERS, BRIDGE, COMET, "Otter pups swim under Millstone bridge"]
    with transaction() as connection:
        at_once = create_collection(connection, "at once")
    final = {}
    for _ in range(14):
        day = 3 * chance.randrange(7)
        final[day] = {text: chance.randint(2, 12) for text in chance.sample(texts, 2)}
        rank_day(collection, day, final[day])
        link(collection)
    for day, topics in final.items():
        rank_day(at_once, day, topics)
    link(at_once)
    stories = """select array_agg((day, rank, status)::text order by day) from hot_topics
                 where collection = %s group by story_id order by 1"""
    assert select(stories, "default") == select(stories, "at once")


def test_two_passes_at_once_link_each_day_once(collection):
    for day in range(3):
        rank_day(collection, day, {OTTERS: 3})
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(link, [collection] * 2)) == [[], [0, 1, 2]]
