from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from hottopic.store.database import query, transaction
from tests.made_up import select
from tests.sources.crawling import crawl, set_cursors, stored_gaps, stored_texts, texts
from tests.sources.fakes import DROP, FakeX, Post, iso, make_posts, now, yesterday

pytestmark = pytest.mark.usefixtures("collection")


@pytest.mark.parametrize("spelling", ["tweet", "post"])
def test_paging_then_polling_pays_for_each_post_once(fake, spelling):
    server = fake(FakeX, [*make_posts(220), *make_posts(1, 221, "long " * 70 + "end")])
    server.spelling = spelling
    assert crawl(server.settings) == 221
    assert crawl(server.settings) == 0
    server.posts += make_posts(120, first=300)
    assert crawl(server.settings) == 120
    assert stored_texts() == texts(server.posts)
    assert select("select distinct reposts, replies, likes from posts") == [(1, 2, 3)]
    assert select("select spent from budgets") == [(server.billed,)] == [(341,)]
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
    assert crawl(server.settings) == 6
    assert "One post is withheld" in caplog.text


def test_a_spent_budget_leaves_a_gap_and_tomorrow_goes_on_from_now(fake):
    server = fake(FakeX, make_posts(300))
    assert crawl(server.settings, daily_posts=150) == 150
    assert [gap[:2] for gap in stored_gaps()] == [(yesterday(), server.posts[150].at)]
    assert crawl(server.settings, daily_posts=150, query="another") == 0
    assert len(server.requests) == 2

    with transaction() as connection:
        query(connection, "update budgets set day = day - 1")
    server.posts.append(Post(400, now(), "later"))
    assert crawl(server.settings, daily_posts=150) == 1


def test_lost_answers_count_against_the_budget_and_refusals_do_not(fake):
    server = fake(FakeX, make_posts(900))
    server.faults = [(503, {}), (429, {}, {"x-rate-limit-reset": 0}), None, *[DROP] * 5]
    assert crawl(server.settings, daily_posts=350) == 100
    assert server.billed == 350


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
    crawl(server.settings)
    marks = {"since_id": server.tweet(server.posts[0])["id"], "since_at": iso(long_ago)}
    set_cursors(began_at=long_ago, marks=marks)  # a quiet query
    assert (crawl(server.settings), stored_gaps()) == (0, [])
    set_cursors(read_until=long_ago)  # a long pause
    assert crawl(server.settings) == 1
    assert [(gap[0], (now() - gap[1]).days) for gap in stored_gaps()] == [(long_ago, 6)]


def test_an_edit_replaces_the_earlier_version(fake):
    server = fake(FakeX, make_posts(2))
    crawl(server.settings)
    server.posts[1], server.edits = Post(3, server.posts[1].at, "edited"), {3: 2}
    crawl(server.settings)
    assert stored_texts() == texts(server.posts)
