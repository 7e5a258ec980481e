"""What is drawn from a day's posts, with no database."""

from datetime import timedelta

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.report.evidence.drawing import tabulate_evidence
from hottopic.report.search.scanning import split_words
from hottopic.report.search.words import split_query
from hottopic.store.collections import Collection
from hottopic.store.posts.loading import ROW_SCHEMA
from hottopic.store.publishing.evidence import UndrawnTopic
from hottopic.store.publishing.members import RESTRICTION_COLUMNS
from tests.made_up import MONDAY, NOON

COLLECTION = Collection(1, "default", "UTC", "peaks", {}, {}, None, [])


def draw(*posts, place=0):
    """Returns one topic's evidence, and its words for the site. A post's key is its place."""
    usual = {"topic_id": 7, "created_at": NOON, "day": MONDAY, "is_date_only": False}
    rows = [usual | {"post_key": key, "id": str(key)} | post for key, post in enumerate(posts)]
    rows = pa.Table.from_pylist(rows, ROW_SCHEMA.append(pa.field("topic_id", pa.int64())))
    restricted = rows.filter(rows["restriction"].is_valid()).select(RESTRICTION_COLUMNS)
    members = rows.filter(rows["topic_id"].is_valid()).drop_columns("day").sort_by("topic_id")
    topics = [UndrawnTopic(topic_id, MONDAY, 1, ["Bridge", "crash"]) for topic_id in (7, 8)]
    evidence = tabulate_evidence(COLLECTION, topics, members, restricted).to_pylist()[place]
    return evidence, evidence["words"]


def test_a_topic_takes_off_with_its_surge_and_not_with_a_stray_post():
    minutes = [-600, -300, -40, *range(0, 60, 2), 200, 400]
    evidence, _ = draw(*({"text": f"fire {n}", "created_at": NOON + timedelta(minutes=n)} for n in minutes))
    assert (evidence["took_off_at"], evidence["first_posts"]) == (NOON, [3, 4, 5, 6, 7])
    assert evidence["posts_by_hour"][11:14] == [1, 30, 0]


def test_a_second_and_slightly_larger_surge_is_not_the_take_off():
    minutes = [-400, *range(-180, -166, 2), *range(0, 16, 2)]
    evidence, _ = draw(*({"text": f"fire {n}", "created_at": NOON + timedelta(minutes=n)} for n in minutes))
    assert evidence["took_off_at"] == NOON - timedelta(hours=3)


def test_links_hashtags_accounts_and_reposts_are_counted_once_a_post():
    evidence, words = draw(
        {"text": "Fire (https://a.test/x). https://a.test/x #Fire #1", "author": "ana", "likes": 5},
        *[
            {
                "text": "RT @ana Fire https://a.test/x",
                "author": "bo",
                "repost_of": "@ana",
                "original_author": "ana",
                "likes": 5,
            }
        ]
        * 2,
        {
            "text": "#成都大火#现场http://t.test/y好 https://a.test/cut… https://a.test/p.JPG",
            "author": "7",
            "handle": "cy",
        },
    )
    assert dict(zip(evidence["links"], evidence["link_posts"], strict=True)) == {
        "https://a.test/x": 3,
        "http://t.test/y": 1,
    }
    assert sorted(evidence["hashtags"]) == ["#Fire", "#成都大火#"]
    accounts = zip(
        *(evidence[name] for name in ("accounts", "account_posts", "account_reposts", "account_engagement")),
        strict=True,
    )
    assert list(accounts) == [("ana", 1, 2, 5), ("bo", 2, 0, 0), ("cy", 1, 0, 0)]
    assert evidence["reposts"] == 2 and words.startswith("=3 fire =2 ana rt =1 ")


def test_only_web_addresses_are_links_whatever_surrounds_them():
    evidence, _ = draw({"text": "a://\x1fjavascript:alert(1)\x1f javascript://x https://a.test/x\x1fdata:y"})
    assert evidence["links"] == ["https://a.test/x"]


def test_beyond_the_limit_a_topic_keeps_only_the_words_of_ten_posts(monkeypatch):
    monkeypatch.setattr("hottopic.report.search.site_words.COMMONEST_WORDS", 1)
    _, words = draw(*({"text": f"rare{n} fire ash"} for n in range(10)))
    assert words == "=10 ash fire"


def test_telling_posts_are_typical_and_popular_and_have_no_copies():
    evidence, _ = draw(
        {"text": "RT @ana bridge closed after crash", "repost_of": "@ana"},
        {"text": "lunch"},
        {"text": "bridge closed after crash https://a.test/1"},
        {"text": "crash shuts bridge", "likes": 9000},
        {"text": "😱 “@ana: Bridge closed, after crash!”"},
        *({"text": f"other {n}", "topic_id": 8} for n in range(9)),
    )
    assert evidence["telling_posts"] == [3, 2, 1]


def test_a_restricted_or_unchecked_post_is_never_shown():
    secret = "a secret that runs to a whole sentence #hidden https://a.test/hidden"
    evidence, words = draw(
        {"text": secret, "restriction": "adult", "topic_id": None},
        {"text": secret, "author": "copier"},
        {"text": "warned #hidden", "restriction": "unquotable", "author": "warner"},
        {"text": "unchecked", "platform": "bluesky", "author": "did:plc:x"},
        {"text": "open", "author": "ana"},
    )
    assert evidence["telling_posts"] == evidence["first_posts"] == [4]
    assert (evidence["accounts"], evidence["links"], evidence["hashtags"]) == (["ana"], [], [])
    assert words == "=1 open unchecked"


def test_posts_without_words_times_or_authors_give_empty_evidence():
    evidence, words = draw({"text": "!", "is_date_only": True})
    assert (evidence["took_off_at"], evidence["accounts"], words) == (None, [], "")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("aÉßΣς1 _-.#\n\u0301\u3000\x1f熊猫のド한글ด่ｱ①İ😀\u2028ｶﾞ™ﬁ\u1112\u1161ำ", max_size=12))
def test_a_post_is_found_by_its_own_text(text):
    uses, spellings = split_words(pa.array(["first", text]))
    words = spellings.take(uses[[1]].indices).to_pylist()
    for wanted, is_prefix in split_query(text):
        assert any(word.startswith(wanted) if is_prefix else word == wanted for word in words)


def test_a_topics_evidence_does_not_depend_on_the_topics_drawn_with_it(monkeypatch):
    monkeypatch.setattr("hottopic.report.evidence.topics.TALLIES_KEPT", 2)
    own = [
        {"text": f"{word} #{word} https://a.test/{word}", "author": word, "topic_id": 8, "post_key": key}
        for key, word in enumerate(("pier", "fog", "tunnel", "ship", "crane"), 100)
    ]
    others = [post | {"topic_id": 7, "post_key": key} for key, post in enumerate(reversed(own))]
    monkeypatch.setattr("hottopic.report.search.site_words.COMMONEST_WORDS", 5)
    assert draw(*others, *own, place=1) == draw(*own)
