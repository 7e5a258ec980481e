from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from hottopic.store.bulk import unpack
from hottopic.store.posts.timezones import change_timezone
from tests.made_up import MONDAY, NOON, analyse, post, save, select, week_posts
from tests.store.posts.shortcuts import change, prune

TOPICS = "select day, rank, topic_id, name, title, keywords from hot_topics order by 1, 2"
DAYS = "select id, day - %s from posts order by created_at"


def at(hours, **fields):
    """A post from so many hours after Monday's noon in UTC."""
    return post(str(hours), created_at=NOON + timedelta(hours=hours), **fields)


def test_pruning_keeps_rankings_and_history_and_is_never_recomputed(collection):
    save(collection, *week_posts(0, 5))
    save(collection, week_posts(0)[0] | {"text": None, "seen_at": NOON + timedelta(1)})
    analyse()
    topics, history = select(TOPICS), select("select count(*) from term_counts")
    assert prune(collection) == len(week_posts(0))
    for view in ("posts", "post_terms", "topic_posts"):
        assert select(f"select distinct day from {view}") == [(MONDAY + timedelta(5),)]
    assert select("select from post_versions") == []
    assert save(collection, *week_posts(0)) == 0
    assert analyse() == {}
    assert (select(TOPICS), select("select count(*) from term_counts")) == (topics, history)


def test_what_is_kept_of_a_pruned_post_is_only_numbers(collection):
    save(collection, *week_posts(0))
    analyse()
    prune(collection)
    for packed in select("select traces, members from pruned_days")[0]:
        kept = unpack(packed)
        assert len(kept)
        assert not [
            field for field in kept.schema if "string" in str(field.type) or "binary" in str(field.type)
        ]


def test_posts_that_were_never_analysed_are_not_pruned(collection):
    save(collection, post("1"))
    with pytest.raises(HottopicError, match="not yet analysed"):
        prune(collection)


def test_a_new_zone_moves_no_kept_post_into_a_pruned_day(collection):
    save(collection, at(0), at(13), at(24), at(37))
    analyse()
    prune(collection)
    moved = change(change_timezone, collection, "America/Los_Angeles")
    assert select(DAYS, MONDAY) == [("13", 1), ("24", 1), ("37", 1)]
    assert save(moved, at(0), at(13, likes=5), at(14)) == 1
    assert select("select likes from posts where id = '13'") == [(5,)]
    assert select("select day - %s, posts from days order by 1", MONDAY) == [(0, 1), (1, 4)]
    assert list(analyse()) == [1]

    change(change_timezone, moved, "UTC")
    assert select(DAYS, MONDAY) == [("13", 1), ("14", 1), ("24", 1), ("37", 2)]


def test_a_new_zone_brings_no_pruned_post_back(collection):
    save(collection, at(11), at(24))
    analyse()
    prune(collection)
    assert save(change(change_timezone, collection, "Asia/Tokyo"), at(11), at(13)) == 1
    assert select(DAYS, MONDAY) == [("13", 1), ("24", 1)]
