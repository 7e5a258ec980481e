from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from hottopic.sources.x_sampling import SAMPLED
from tests.made_up import select
from tests.sources.crawling import crawl, set_cursors, stored_gaps, stored_texts, texts
from tests.sources.fakes import DROP, FakeX, Post, iso, make_posts, now, yesterday

pytestmark = pytest.mark.usefixtures("collection")


def crawl_at(server, at, **settings):
    server.clock = lambda: at
    return crawl(server.settings, at, **settings)


def spread_posts(count, start, length, first=1, **fields):
    return [Post(first + n, start + length * n / count, f"ferry {first + n}", **fields) for n in range(count)]


def count_by_quarter_day(day):
    hours = select(
        "select extract(hour from created_at at time zone 'UTC') from posts where day = %s", day.date()
    )
    counts = Counter(int(hour) // 6 for (hour,) in hours)
    return [counts[quarter] for quarter in range(4)]


@pytest.mark.parametrize(("spelling", "cost"), [("tweet", 1), ("post", 3)])
def test_paging_then_polling_pays_for_each_post_once(fake, spelling, cost):
    server = fake(FakeX, [*make_posts(220), *make_posts(1, 221, "long " * 70 + "end", is_sensitive=True)])
    server.spelling, budget = spelling, 500 * cost
    assert crawl_at(server, yesterday(hours=20), daily_posts=budget) == 221
    assert crawl_at(server, yesterday(hours=21), daily_posts=budget) == 0
    server.posts += spread_posts(120, yesterday(hours=21), timedelta(minutes=30), first=300)
    assert crawl_at(server, yesterday(hours=22), daily_posts=budget) == 120
    assert server.requests[-1].get("since_id")
    assert stored_texts() == texts(server.posts)
    assert select("select distinct reposts, replies, likes from posts where author notnull") == [(1, 2, 3)]
    assert select("select left(text, 4) from stored_posts where restriction notnull") == [("long",)]
    assert select("select spent from budgets") == [(server.billed,)] == [(341 * cost,)]
    assert not stored_gaps()


def test_empty_pages_and_errors_inside_a_200(fake, caplog):
    server = fake(FakeX, make_posts(6))
    withheld = {"errors": [{"title": "Authorization Error", "detail": "One post is withheld."}]}
    meta = {"newest_id": server.tweet(server.posts[5])["id"], "next_token": "6"}
    server.faults = [
        (200, {"errors": [{"title": "Internal Server Error"}]}),
        (200, {"meta": {"result_count": 0, "next_token": "7"}}),
        (200, {"data": [server.tweet(server.posts[5])], "meta": meta} | withheld),
    ]
    assert crawl(server.settings, daily_posts=19) == 6
    assert "One post is withheld" in caplog.text


def test_posts_are_searched_for_once_they_have_had_time_to_gain_likes(fake):
    day = yesterday(days=-1)
    liked = spread_posts(48, day, timedelta(1), likes=6)
    server = fake(FakeX, [*liked, Post(99, day + timedelta(hours=23), "ignored", likes=1)])
    liked[0].likes = liked[20].likes = 1000  # found within minutes, while older posts still lack their likes
    for hour in range(-2, 32, 2):
        crawl_at(server, day + timedelta(hours=hour), query="ferry min_likes:5")
    assert stored_texts() == texts(liked)
    assert server.billed == len(liked)


def test_frequent_crawls_spread_the_budget_over_the_day(fake):
    day = yesterday(days=-1)
    server = fake(FakeX, spread_posts(1500, day, timedelta(1)))
    for hour in range(-1, 25):
        crawl_at(server, day + timedelta(hours=hour, seconds=-1), daily_posts=300)
    assert count_by_quarter_day(day) == pytest.approx([75] * 4, abs=12)
    assert 290 <= server.billed <= 300
    [(starts_at, ends_at, reason)] = stored_gaps()
    assert (round((ends_at - starts_at) / timedelta(hours=1)), reason) == (24, SAMPLED)


def test_one_crawl_a_day_spreads_it_too_and_does_not_go_back(fake):
    day = yesterday(days=-1)
    server = fake(FakeX, spread_posts(1500, day, timedelta(1)))
    assert crawl_at(server, yesterday(), daily_posts=300) == 300
    assert count_by_quarter_day(day) == pytest.approx([75] * 4, abs=12)
    assert crawl_at(server, yesterday(hours=1), daily_posts=300, query="another") == 0
    server.posts.append(Post(2000, yesterday(hours=5), "later"))
    assert crawl_at(server, yesterday(days=1), daily_posts=300) == 1


def test_an_early_burst_is_read_whole_if_the_rest_of_the_day_is_quiet(fake):
    server = fake(FakeX, spread_posts(200, yesterday(), timedelta(minutes=30)))
    crawl_at(server, yesterday(minutes=-5))
    assert crawl_at(server, yesterday(hours=1)) < 30
    assert stored_gaps()
    crawl_at(server, yesterday(hours=12))
    assert (len(stored_texts()), server.billed, stored_gaps()) == (200, 200, [])


def test_lost_answers_count_against_the_budget_and_refusals_do_not(fake):
    server = fake(FakeX, spread_posts(900, yesterday(days=-1), timedelta(1)))
    server.faults = [(503, {}), (429, {}, {"x-rate-limit-reset": 0}), None, *[DROP] * 5]
    assert crawl_at(server, yesterday(), daily_posts=50) == 10
    assert server.billed == 50


def test_two_crawls_at_once_pay_once(fake):
    server = fake(FakeX, make_posts(230))
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(crawl, [server.settings] * 2)) == [0, 230]
    assert server.billed == 230


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (
            (429, {"title": "UsageCapExceeded", "type": "https://api.x.com/2/problems/usage-capped"}),
            "the cap",
        ),
        ((402, {"title": "CreditsDepleted"}), "Add credit"),
        ((401, {"title": "Unauthorized"}), "Check the token in HOTTOPIC_X_TOKEN"),
    ],
)
def test_what_waiting_cannot_mend_fails_at_once(fake, fault, advice):
    server = fake(FakeX)
    server.faults = [fault]
    with pytest.raises(HottopicError, match=advice):
        crawl(server.settings)
    assert len(server.requests) == 1


def test_cursors_over_a_week_old(fake):
    long_ago = now() - timedelta(9)
    server = fake(FakeX, [Post(1, long_ago, "old"), Post(2, now() - timedelta(5), "within reach")])
    crawl_at(server, now() - timedelta(minutes=59))
    marks = {"since_id": server.tweet(server.posts[0])["id"], "since_at": iso(long_ago)}
    set_cursors(began_at=long_ago, marks=marks)  # a quiet query
    assert (crawl_at(server, now()), stored_gaps()) == (0, [])
    set_cursors(read_until=long_ago)  # a long pause
    assert crawl(server.settings) == 1
    assert [(gap[0], (now() - gap[1]).days) for gap in stored_gaps()] == [(long_ago, 6)]


def test_an_edit_replaces_the_earlier_version(fake):
    server = fake(FakeX, make_posts(2))
    crawl_at(server, yesterday(hours=1))
    server.posts[1], server.edits = Post(3, server.posts[1].at, "edited"), {3: 2}
    crawl_at(server, yesterday(hours=2))
    assert stored_texts() == texts(server.posts)
