"""A source is judged by how far it has read, whatever the server or the clock says."""

from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from hottopic.sources import jetstream
from hottopic.store.crawls.progress import Unread, list_unread
from hottopic.store.database import query, transaction
from hottopic.tasks.crawl import prepare_sources, read_source
from tests.made_up import analyse, select
from tests.sources.crawling import (
    configure,
    crawl,
    find_problems,
    set_cursors,
    stored_gaps,
    stored_texts,
    texts,
)
from tests.sources.fakes import (
    FakeFeeds,
    FakeHackerNews,
    FakeJetstream,
    FakeMastodon,
    FakeWeibo,
    FakeX,
    Post,
    ago,
    commit,
    make_posts,
    now,
    yesterday,
)

pytestmark = pytest.mark.usefixtures("collection")
TEN_DAYS = timedelta(10)


def find_unread(collection, days_ago):
    with transaction() as connection:
        return list_unread(connection, collection, now().date() - timedelta(days_ago))


def take_stale_days():
    """The days whose pages would be written, which then count as written."""
    with transaction() as connection:
        return list(
            query(
                connection, "update analyses set published_at = now() where published_at isnull returning day"
            ).scalars()
        )


def add_posts(server, posts):
    server.posts += posts
    if isinstance(server, FakeJetstream):
        server.events = [commit(post) for post in server.posts]


@pytest.mark.parametrize("kind", [FakeJetstream, FakeHackerNews])
def test_a_stalled_server_fails_status_and_marks_the_day_until_it_recovers(
    fake, collection, monkeypatch, kind
):
    monkeypatch.setattr(jetstream, "SILENCE_SECONDS", 0.2)
    server = fake(kind, make_posts(5))
    server.is_live, name = False, server.settings["type"]
    configure(server.settings)
    read_source("default", name)
    analyse()
    take_stale_days()
    stalled = [Unread(name, yesterday(minutes=5))]
    assert [find_unread(collection, days_ago) for days_ago in (2, 1, 0)] == [[], stalled, stalled]
    assert any(f"{name} has stalled" in problem for problem in find_problems())

    read_source("default", name)
    assert take_stale_days() == []

    server.is_live = True
    add_posts(server, [Post(9, ago(seconds=1), "the present")])
    read_source("default", name)
    analyse()
    assert yesterday().date() in take_stale_days()
    assert (find_unread(collection, 1), find_problems()) == ([], [])


def test_a_failing_source_has_not_read_the_day_until_it_is_mended_or_removed(fake, collection):
    failing, working = fake(FakeMastodon), fake(FakeMastodon, make_posts(5))
    failing.faults = [(403, {})] * 2
    configure(working.settings, failing.settings)
    read_source("default", "mastodon")
    with pytest.raises(HottopicError):
        read_source("default", "mastodon 2")
    assert find_unread(collection, 1) == [Unread("mastodon 2", yesterday())]
    analyse()
    take_stale_days()
    configure(working.settings)
    prepare_sources.fn("default")
    assert (find_unread(collection, 1), take_stale_days()) == ([], [yesterday().date()])


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("kind", [FakeJetstream, FakeMastodon, FakeX, FakeWeibo, FakeFeeds, FakeHackerNews])
def test_one_crawl_with_the_clock_ten_days_ahead_loses_nothing(fake, monkeypatch, kind, is_first):
    monkeypatch.setattr(jetstream, "PACE_SECONDS", 0.2)
    monkeypatch.setattr(jetstream, "CHUNK_SECONDS", 0.1)
    monkeypatch.setattr(jetstream, "LIVE_PACE", 10)
    server = fake(kind, make_posts(3))
    if not is_first:
        crawl(server.settings)
    server.faults = [(None, "trickle")] if kind is FakeJetstream else []
    try:
        crawl(server.settings, now() + TEN_DAYS)
    except HottopicError:
        assert kind is FakeX  # which refuses to search the future
    add_posts(server, [Post(9, ago(seconds=40), "after the clock was set")])
    crawl(server.settings)
    assert (stored_texts(), stored_gaps()) == (texts(server.posts), [])


def test_posts_are_kept_even_if_the_next_crawl_comes_after_the_wrong_date(fake):
    server = fake(FakeMastodon, [Post(1, ago(days=12), "before")])
    crawl(server.settings, ago(days=11))
    crawl(server.settings, ago(days=1))  # in truth, still eleven days ago
    server.posts.append(Post(2, ago(days=9), "after"))
    assert crawl(server.settings) == 1


@pytest.mark.parametrize("kind", [FakeMastodon, FakeWeibo])
def test_a_cursor_that_the_first_release_left_in_the_future_gets_the_dropped_posts_back(fake, kind):
    server = fake(kind, [Post(1, ago(days=5), "stored")])
    crawl(server.settings, ago(days=4, hours=23))
    server.posts += [Post(2, ago(days=4), "dropped"), Post(3, ago(hours=1), "dropped too")]
    newest = "3" if kind is FakeMastodon else server.status(server.posts[-1])["idstr"]
    set_cursors(read_until=now() + timedelta(5), newest_at=None, marks={"newest": newest})
    assert crawl(server.settings) == 2
    assert select("select (position->>'read_until')::timestamptz <= now() from cursors") == [(True,)]
