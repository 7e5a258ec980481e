from datetime import timedelta

import pytest

from hottopic.errors import HottopicError
from tests.made_up import select
from tests.sources.crawling import crawl, stored_gaps, stored_texts, texts
from tests.sources.fakes import TOKEN, FakeMastodon, Post, make_posts, now, yesterday

pytestmark = pytest.mark.usefixtures("collection")


def test_it_goes_back_to_yesterday_and_then_only_forward(fake):
    old = [Post(n, yesterday(hours=-2, seconds=n), f"old {n}") for n in range(1, 200)]
    server, other = fake(FakeMastodon, old + make_posts(90, first=900)), fake(FakeMastodon)
    server.faults = [None, (200, [server.status(server.posts[-1])], {"Link": f'<{other.url}>; rel="next"'})]
    assert crawl(server.settings) == 90
    assert min(int(request.get("max_id", 999)) for request in server.requests) > 100

    server.posts += make_posts(100, first=990)  # their ids grow a digit longer
    server.requests.clear()
    assert crawl(server.settings) == 100
    assert [request.get("min_id") for request in server.page_requests[:4]] == ["989", "1029", "1069", "1089"]
    assert stored_texts() == texts(server.posts[len(old) :])
    assert not other.requests


def test_absurd_dates_make_no_far_off_day_and_do_not_end_the_crawl(fake):
    server = fake(FakeMastodon, make_posts(60))
    server.posts[20].at -= timedelta(4000)  # the last of the first page
    server.posts[30].at += timedelta(4000)
    server.posts[31].at = now() + timedelta(3)
    assert crawl(server.settings) == 58
    assert select("select day, posts from days order by 1") == [(yesterday().date(), 57), (now().date(), 1)]


def test_hashtags_filters_and_two_servers(fake, caplog):
    both = make_posts(3, text="#ferry #strike")
    posts = both + make_posts(2, 10, "#strike") + make_posts(2, 20, "#ferry", lang="de") + make_posts(2, 30)
    server, other = fake(FakeMastodon, posts), fake(FakeMastodon, both)
    assert crawl(server.settings, hashtags=["#Ferry", "unheard"], languages=["en"]) == 3
    assert "knows no #unheard" in caplog.text
    assert crawl(server.settings, hashtags=["ferry", "strike"], languages=["en"]) == 2
    assert crawl(other.settings) == 0
    assert crawl(server.settings, keywords=["harbour"]) == 2


def test_a_closed_server_is_told_from_a_quiet_one(fake, monkeypatch):
    server = fake(FakeMastodon)
    assert crawl(server.settings) == 0
    server.posts, server.access = make_posts(2), "authenticated"
    with pytest.raises(HottopicError, match=r"only to its users.*token_env"):
        crawl(server.settings)
    server.faults = [None, (422, {"error": "This method requires an authenticated user"})]
    with pytest.raises(HottopicError, match=r"authenticated user.*token_env"):
        crawl(server.settings)
    monkeypatch.setenv("TOWN_TOKEN", TOKEN)
    assert crawl(server.settings, token_env="TOWN_TOKEN") == 2
    with pytest.raises(HottopicError, match="Check the url"):
        crawl(server.settings, url=f"{server.url}/elsewhere")


def test_back_dated_statuses_are_found_however_long_the_timeline(fake):
    posts = make_posts(500)
    late = [posts.pop(495), posts.pop(3)]
    server = fake(FakeMastodon, posts)
    crawl(server.settings)
    server.posts += late
    server.requests.clear()
    assert crawl(server.settings) == 1
    assert len(server.page_requests) == 1 + 10  # the rest is left for the next crawl
    assert crawl(server.settings) == 1
    assert stored_texts() == texts(server.posts)


def test_keywords_match_a_link_card(fake):
    server = fake(FakeMastodon, make_posts(2, text="look", card="Flood closes the port") + make_posts(2, 3))
    assert crawl(server.settings, keywords=["flood"]) == 2


@pytest.mark.parametrize(("access", "trends"), [("disabled", False), ("public", True)])
def test_trends_stand_in_for_a_public_timeline(fake, access, trends):
    tagged, popular = make_posts(50, text="#Ferry") + make_posts(2, 60, "#बाढ़"), make_posts(45, 100)
    server = fake(FakeMastodon, tagged + popular + make_posts(5, 200))
    server.access = access
    with pytest.raises(HottopicError, match="shows no trends"):
        crawl(server.settings, trends=trends)
    server.trending_tags, server.trending_posts = ["Ferry", "बाढ़", "../../x"], popular
    assert crawl(server.settings, trends=trends) == 97
    assert not stored_gaps()
