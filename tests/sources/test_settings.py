import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.errors import HottopicError
from hottopic.sources import build_source, list_sources
from hottopic.sources.bluesky import PUBLIC_URL
from hottopic.sources.filters import Filters
from tests.sources.crawling import configure

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"type": "myspace"}, "one of bluesky, mastodon"),
        ({"type": "mastodon"}, "url: Field required"),
        ({"type": "mastodon", "url": "https://me:Secret1@town.example"}, "no user name or password"),
        ({"type": "mastodon", "url": "town.example", "hashtags": ["a/b"]}, "is no hashtag"),
        ({"type": "bluesky", "languages": ["english"]}, "no language code"),
        ({"type": "bluesky", "keyword": ["a"]}, "keyword: no such setting"),
        ({"type": "x", "query": "a", "token": "Secret1"}, "token: no such setting"),
        ({"type": "x", "query": "a", "token_env": "Secret1"}, "not the token"),
        ({"type": "x", "query": "a", "daily_posts": 20, "spelling": "post"}, "at least 30"),
        ({"type": "feeds", "urls": ["file:///notes.xml"]}, "must read https://host"),
        ({"type": "weibo", "topics": ["##"]}, "topics.0"),
    ],
)
def test_bad_settings_are_named_and_secrets_are_not(written, message):
    with pytest.raises(HottopicError, match=message) as raised:
        build_source(written)
    assert "Secret1" not in str(raised.value)


def test_sources_of_one_type_are_numbered():
    configure({"type": "x"}, {"type": "Mastodon"}, {"type": "mastodon"})
    assert list(list_sources("default")) == ["x", "mastodon", "mastodon 2"]


def test_tokens(monkeypatch):
    source = build_source({"type": "x", "query": "a"})
    with pytest.raises(HottopicError, match="Put it in HOTTOPIC_X_TOKEN"):
        source.find_token(None)
    monkeypatch.setenv("HOTTOPIC_X_TOKEN", " abc\r\n")
    assert source.find_token(None) == "abc"
    monkeypatch.setenv("HOTTOPIC_X_TOKEN", "abc\ndef")
    with pytest.raises(HottopicError, match="stray character"):
        source.find_token(None)


def test_bluesky_is_asked_for_counts_only_about_its_own_stream():
    assert build_source({"type": "bluesky"}).lookup_url == PUBLIC_URL
    assert build_source({"type": "bluesky", "url": "ws://127.0.0.1:1"}).lookup_url is None


@pytest.mark.parametrize(
    ("keyword", "text", "is_accepted"),
    [
        ("AI", "new #ai rules", True),
        ("ai", "she said so", False),
        ("ai", "air", False),
        ("ai", "这个AI很好", True),
        ("台风", "今天台风来了", True),
        ("heat wave", "Heat\nwave ahead", True),
        ("heat wave", "#HeatWave", True),
        ("c++", "I like C++.", True),
        ("#rust", "rust on the gate", False),
        ("grève", "GRE\u0300VE générale", True),
    ],
)
def test_keywords_match_whole_words(keyword, text, is_accepted):
    assert Filters(keywords=["other", keyword]).accepts(text, []) is is_accepted


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_any_keyword_finds_itself(keyword):
    assert Filters(keywords=[keyword]).accepts(f"a {keyword} b", [])


def test_languages():
    portuguese = Filters(languages=["PT"])
    assert [portuguese.accepts("", langs) for langs in (["en", "pt-BR"], [], ["en"])] == [True, True, False]
