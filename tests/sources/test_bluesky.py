from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from hottopic.sources import jetstream
from tests.made_up import select
from tests.sources.crawling import crawl, set_cursors, stored_gaps, stored_texts, texts
from tests.sources.fakes import (
    DROP,
    V2_PATH,
    FakeJetstream,
    Post,
    account,
    ago,
    commit,
    iso,
    make_posts,
    now,
    yesterday,
)

pytestmark = pytest.mark.usefixtures("collection")


@pytest.mark.parametrize("path", ["", V2_PATH])
def test_it_filters_and_resumes_and_starts_afresh_for_other_keywords(fake, path):
    wanted, buses = make_posts(30), make_posts(5, 31, "the bus is late")
    server = fake(FakeJetstream, wanted + buses + make_posts(5, 40, "ferry が遅れています", lang="ja"))
    settings = server.settings | {"url": server.url + path, "keywords": ["Ferry"], "languages": ["en"]}
    started_at = now()
    assert crawl(settings) == 30
    assert select("select count(likes), min(platform) from posts") == [(0, "bluesky")]

    late = Post(50, now(), "one more ferry")
    server.events.append(commit(late))
    assert crawl(settings) == 1
    assert started_at.timestamp() <= server.cursors[1] / 1e6 + 60 <= late.at.timestamp()  # a minute back
    assert crawl(settings, keywords=["ferry", "bus"]) == 5
    assert stored_texts() == texts([*wanted, *buses, late])
    assert not stored_gaps()


@pytest.mark.parametrize(("path", "chunk_frames"), [("", 4), (V2_PATH, 1000)])
def test_edits_and_deletions_survive_replays_and_reordering(fake, monkeypatch, path, chunk_frames):
    monkeypatch.setattr(jetstream, "CHUNK_FRAMES", chunk_frames)
    kept, deleted, edited, off_topic, closed, moving, overtaken, *strangers = make_posts(12)
    server = fake(FakeJetstream, [kept, deleted, edited, off_topic, closed, moving])
    at, replay = yesterday(hours=1), list(server.events)
    server.events += [
        commit(deleted, "delete", at),
        commit(edited, "update", at, text="ferry, edited", createdAt="2001-01-01T00:00:00Z"),
        commit(off_topic, "update", at, text="about something else now"),
        commit(overtaken, "delete", at),
        account(closed, at, "deleted"),
        account(moving, at, "deactivated"),
        *(commit(stranger, "delete", at) for stranger in strangers),
        commit(strangers[0], "update", at, text="never ours"),
        commit(overtaken),
        *replay,
    ]
    crawl(server.settings, url=server.url + path, keywords=["ferry"])
    assert stored_texts() == sorted([kept.text, moving.text, "ferry, edited", "about something else now"])
    assert select("select day, posts from days") == [(yesterday().date(), 4)]
    assert select("select count(*) from tombstones") == [(3,)]


def test_what_anyone_can_publish_breaks_nothing(fake):
    posts = make_posts(9)
    oddities = [
        {"createdAt": "2999-01-01T00:00:00Z"},
        {"createdAt": iso(yesterday(days=-400))},
        {"createdAt": "0000-01-01T00:00:00Z", "text": "odd"},
        {"createdAt": None, "text": "odd"},
        {"text": ["odd"]},
        {"langs": [7], "text": "odd"},
        {"text": "odd \ud800"},
        {"text": "odd \0"},
        {},
    ]
    server = fake(FakeJetstream)
    server.events = [commit(post, **record) for post, record in zip(posts, oddities, strict=True)]
    crawl(server.settings, languages=["en"])
    assert [text for text in stored_texts() if "ferry" in text] == texts([posts[0], posts[-1]])
    assert select("select day from days") == [(yesterday().date(),)]


def test_it_reconnects_until_it_has_caught_up(fake):
    server = fake(FakeJetstream, [Post(n, yesterday(seconds=n), f"post {n}") for n in range(1, 101)])
    server.faults = [503, (30, "ConsumerTooSlow"), (0, DROP), *[(20, DROP)] * 8]
    assert crawl(server.settings) == 100
    assert not stored_gaps()


def test_a_server_that_keeps_failing_fails_the_crawl(fake):
    server = fake(FakeJetstream, make_posts(5))
    server.faults = [(0, "ConsumerTooSlow")] * 6
    with pytest.raises(HottopicError, match=r"broke off.*ConsumerTooSlow"):
        crawl(server.settings)
    with pytest.raises(HottopicError, match="answered 400"):
        crawl(server.settings, url=f"{server.url}/elsewhere")


@pytest.mark.parametrize("path", ["", V2_PATH])
def test_a_new_server_is_resumed_by_sequence_and_sends_nothing_twice(fake, path):
    server = fake(FakeJetstream, [Post(n, ago(minutes=50 - n), f"post {n}") for n in range(1, 41)])
    server.first_sequence, settings = 1000, server.settings | {"url": server.url + path}
    server.faults = [(10, DROP)]
    assert crawl(settings) == 40
    server.events.append(commit(Post(50, now(), "one more")))
    server.sent = 0
    assert crawl(settings) == 1
    assert (server.cursors[1:], server.sent) == ([1009, 1040], 2)


@pytest.mark.parametrize(("path", "first_sequence"), [("", 1), ("", 5000), (V2_PATH, 5000)])
def test_a_sequence_that_the_server_has_lost_gives_way_to_the_time(fake, monkeypatch, path, first_sequence):
    monkeypatch.setattr(jetstream, "SILENCE_SECONDS", 0.2)
    server = fake(FakeJetstream, make_posts(3))
    server.first_sequence, server.is_live = 1000, False
    crawl(server.settings, url=server.url + path)
    server.events += map(commit, make_posts(2, first=4))
    server.first_sequence, server.is_live = first_sequence, True
    assert crawl(server.settings, url=server.url + path) == 2
    assert not stored_gaps()


def test_link_cards_match_and_a_declared_language_is_only_a_hint(fake):
    shared = make_posts(2, text="oh no", card="Flood closes the port")
    english = make_posts(2, 3, "the flood is in our street and they have not come", lang="de")
    german = make_posts(2, 5, "die flood ist in der Stadt und wir sind nicht da", lang="de")
    server = fake(FakeJetstream, shared + english + german + make_posts(2, 7, card="No news"))
    card = {"external": {"title": "Port news", "description": "A flood"}}
    server.events.append(commit(Post(9, yesterday(hours=1), "and this"), embed={"record": {}, "media": card}))
    crawl(server.settings, keywords=["flood"], languages=["en"])
    assert select("select right(id, 1) from posts order by 1") == [(n,) for n in "12349"]


def test_an_expired_cursor_leaves_a_gap(fake):
    server = fake(FakeJetstream, make_posts(3))
    crawl(server.settings)
    stopped_at = yesterday(days=-20)
    set_cursors(began_at=stopped_at, read_until=stopped_at, newest_at=stopped_at)
    server.events.insert(1, commit(Post(9, stopped_at + timedelta(1), "backdated"), at=yesterday(minutes=1)))
    assert crawl(server.settings) == 0
    assert stored_gaps() == [(stopped_at, yesterday(minutes=1), "Jetstream no longer had them")]
