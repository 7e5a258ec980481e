from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from tests.made_up import select
from tests.sources.crawling import crawl, set_cursors, stored_gaps, stored_texts, texts
from tests.sources.fakes import FakeFeeds, Post, make_posts, now, yesterday

pytestmark = pytest.mark.usefixtures("collection")


def serve(fake, *items, encoding="utf-8"):
    """Returns the settings for a feed with these items, which is served once."""
    server = fake(FakeFeeds)
    channel = "".join(f"<item>{item}</item>" for item in items)
    feed = f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0"><channel>{channel}</channel></rss>'
    server.faults = [(200, feed.encode(encoding))]
    return {"type": "feeds", "urls": [f"{server.url}/0"]}


def test_each_feed_is_an_author_and_is_downloaded_only_when_it_has_changed(fake):
    server = fake(FakeFeeds, make_posts(12, text="ferries & <trains>"))
    assert crawl(server.settings) == 12
    assert select("select count(distinct author), min(handle), min(url) from stored_posts") == [
        (6, "Newsroom 0", "https://news.example/1")
    ]
    server.posts += make_posts(2, first=13)
    server.requests.clear()
    assert crawl(server.settings) == 2
    assert sorted(server.answer(request)[0] for request in server.requests) == [200] * 2 + [304] * 4
    assert not stored_gaps()


def test_an_updated_entry_changes_its_text_and_keeps_its_day(fake):
    server = fake(FakeFeeds, make_posts(2))
    crawl(server.settings)
    server.posts = [Post(post.number, now(), f"corrected {post.number}") for post in server.posts]
    assert crawl(server.settings) == 0
    assert stored_texts() == texts(server.posts)
    assert select("select distinct day from posts") == [(yesterday().date(),)]


def test_markup_encodings_and_what_is_missing(fake):
    settings = serve(
        fake,
        "<title>Grève</title><description><![CDATA[<p>Le <b>port</b><script>x()</script>]]></description>",
        "<title>Linked</title><link>javascript:go()</link><description>Linked</description>",
        f"<title>Long</title><description>{'word ' * 2000}</description>",
        "<title>Old</title><pubDate>Mon, 01 Jan 2001 00:00:00 GMT</pubDate>",
        "<title>Early</title><pubDate>Mon, 01 Jan 2999 00:00:00 GMT</pubDate>",
        "<title>Fish & chips&#0;</title>",
        "<guid>empty</guid>",
        encoding="iso-8859-1",
    )
    crawl(settings)
    long = "Long\n" + " ".join(["word"] * 100) + "…"
    assert stored_texts() == ["Early", "Fish & chips", "Grève\nLe port", "Linked", long]
    assert select("select distinct day, url from posts") == [(now().date(), None)]


def test_failing_feeds_are_all_named_without_their_keys_and_stop_no_other(fake, caplog):
    caplog.set_level("DEBUG")
    good, moved, gone, page = (fake(FakeFeeds, make_posts(12)) for _ in range(4))
    moved.faults = [(301, b"", {"Location": f"{good.url}/1"})]
    gone.faults, page.faults = [(410, b"")], [(200, b"<html><body>Welcome</body></html>")]
    urls = [f"{server.url}/0?key=Secret1" for server in (gone, good, page, moved)]
    with pytest.raises(
        HottopicError, match=r"Feed 1: .*410.*Feed 3: .*no RSS or Atom.*other feeds were"
    ) as raised:
        crawl({"type": "feeds", "urls": urls})
    assert len(stored_texts()) == 4
    assert "Secret1" not in f"{raised.value} {caplog.text} {select('select * from stored_posts, cursors')}"


def test_entries_that_a_feed_dropped_between_crawls_are_a_gap(fake):
    server = fake(FakeFeeds, make_posts(5))
    server.feeds = 1
    crawl(server.settings)
    set_cursors(read_until=yesterday(minutes=6))
    server.posts += make_posts(30, first=10)
    assert crawl(server.settings) == 20
    assert [gap[:2] for gap in stored_gaps()] == [(yesterday(minutes=6), yesterday() + timedelta(minutes=20))]


def test_a_relative_link_does_not_give_away_the_key_in_the_url(fake):
    settings = serve(fake, "<title>Anchor</title><link>#a</link>", "<title>Bare guid</title><guid>123</guid>")
    crawl(settings | {"urls": [f"{settings['urls'][0]}/Secret1/rss?key=Secret2"]})
    assert stored_texts() == ["Anchor", "Bare guid"]
    assert "Secret" not in str(select("select url from stored_posts"))


def test_a_placeholder_for_a_date_counts_as_no_date(fake):
    dates = ["0000-00-00 00:00:00", "Mon, 01 Jan 0001 00:00:00 +0000", "Thu, 01 Jan 1970 00:00:00 GMT"]
    assert crawl(serve(fake, *(f"<title>On {date}</title><pubDate>{date}</pubDate>" for date in dates))) == 3
    assert select("select distinct day from posts") == [(now().date(),)]
