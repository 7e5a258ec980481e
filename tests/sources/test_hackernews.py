from datetime import timedelta

import pytest

from tests.made_up import select
from tests.sources.crawling import crawl, stored_texts, texts
from tests.sources.fakes import FakeHackerNews, Post, make_posts, yesterday

pytestmark = pytest.mark.usefixtures("collection")


def test_it_pages_by_time_and_loses_nothing_within_a_second(fake):
    posts = [Post(n, yesterday(seconds=n // 3), f"story {n}") for n in range(1, 41)]
    server = fake(FakeHackerNews, [*posts, Post(99, yesterday(minutes=-5), "too old")])
    server.most_hits = 7
    assert crawl(server.settings) == 40
    assert stored_texts() == texts(posts)


def test_a_comment_has_the_title_of_its_story_and_can_be_left_out(fake):
    comment = Post(2, yesterday(hours=1), "It&#x27;s <i>late</i><p>Again", card="Ferries")
    server = fake(FakeHackerNews, [Post(1, yesterday(), "Ferries"), comment, *make_posts(1, 3, "Buses")])
    assert crawl(server.settings, comments=False, keywords=["ferries"]) == 1
    assert crawl(server.settings, keywords=["ferries"]) == 1
    assert select("select text, likes, url from posts order by id") == [
        ("Ferries", 3, "https://news.ycombinator.com/item?id=1"),
        ("Ferries\nIt's late\nAgain", None, "https://news.ycombinator.com/item?id=2"),
    ]


def test_points_are_read_again_once_the_day_is_over(fake):
    server = fake(FakeHackerNews, [Post(hour, yesterday(hours=hour), f"story {hour}") for hour in (1, 20)])
    crawl(server.settings, yesterday(hours=21))
    server.posts[0].likes = 400
    crawl(server.settings, yesterday(hours=22))
    assert select("select max(likes) from posts") == [(3,)]
    crawl(server.settings, yesterday() + timedelta(1))
    assert select("select max(likes) from posts") == [(400,)]


def test_malformed_hits_are_skipped(fake):
    server = fake(FakeHackerNews)
    good = server.hit(make_posts(1)[0])
    server.faults = [(200, {"hits": [None, {"objectID": "x"}, good | {"created_at_i": 10**18}, good]})]
    assert crawl(server.settings) == 1
