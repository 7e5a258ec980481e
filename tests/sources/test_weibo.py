from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from tests.made_up import select
from tests.sources.crawling import crawl, set_cursors, stored_gaps, stored_texts, texts
from tests.sources.fakes import FakeWeibo, Post, make_posts, yesterday

pytestmark = pytest.mark.usefixtures("collection")


def test_it_stops_at_what_it_knows_and_records_what_it_cannot_reach(fake):
    server = fake(FakeWeibo, make_posts(170, text="渡轮晚点"))
    assert crawl(server.settings) == 170
    assert select("select min(created_at), min(platform) from posts") == [(server.posts[0].at, "weibo")]
    server.posts += make_posts(60, first=171)
    server.requests.clear()
    assert crawl(server.settings) == 60
    assert (len(server.requests), stored_gaps()) == (2, [])
    assert stored_texts() == texts(server.posts)

    read_until = server.posts[-1].at
    set_cursors(read_until=read_until)
    server.posts += make_posts(250, first=231)
    assert crawl(server.settings) == 200
    assert [gap[:2] for gap in stored_gaps()] == [(read_until, server.posts[-200].at)]


def test_crawls_every_hour_fit_the_quota_and_reach_the_evening(fake):
    server, midnight = fake(FakeWeibo), yesterday(days=-1, hours=-8)  # in Beijing
    topics = [f"话题{number}" for number in range(8)]
    for number in range(1, 24):
        at = midnight + timedelta(hours=number)
        server.posts.append(Post(number, at - timedelta(minutes=1), f"渡轮 {number}"))
        crawl(server.settings, at, topics=topics)
    assert 95 <= len(server.requests) <= 100
    assert {request.get("q") for request in server.requests[-8:]} == set(topics)
    assert len(stored_texts()) >= 22


def test_calls_that_run_out_within_a_topic_leave_a_gap(fake):
    server = fake(FakeWeibo, make_posts(170))
    assert crawl(server.settings, daily_calls=2) == 100
    assert stored_gaps() == [(yesterday(), server.posts[70].at, "the day's calls (daily_calls) were spent")]


def test_errors_are_told_by_their_code(fake, monkeypatch):
    server = fake(FakeWeibo, make_posts(3))
    server.faults = [
        (200, {"error_code": "10009", "error": "busy"}),
        (403, {"error_code": 10023, "error": "x"}),
    ]
    with pytest.raises(HottopicError, match="calls are spent"):
        crawl(server.settings)
    assert len(server.requests) == 2
    monkeypatch.setenv("HOTTOPIC_WEIBO_TOKEN", "2.00expired")
    with pytest.raises(HottopicError, match=r"invalid_access_token \[token\]\. Check the token"):
        crawl(server.settings)
