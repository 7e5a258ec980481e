import random
import re
from collections import Counter

from hottopic.report.publishing import publish_site
from hottopic.report.search.finding import search_stories
from hottopic.report.search.words import split_query
from hottopic.store.database import query, snapshot
from hottopic.store.queries.search import FIND_STORIES
from tests.made_up import select
from tests.ranked import BRIDGE, OTTERS, link, rank_day
from tests.stored_topics import add_side, change_posts, change_topic

CAFE = "L'Été du café: COVID-19 ferme la terrasse"
PANDAS = "成都动物园的大熊猫今天出生"


def search(connection, collection, words):
    return search_stories(connection, collection, words, 5)


def test_search_finds_words_as_people_type_them(collection):
    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 9, BRIDGE: 5, CAFE: 4, PANDAS: 3})
    link(collection)
    expected = {
        "OTTERS zoo": [OTTERS],
        "#otter": [OTTERS],
        "repair": [BRIDGE],
        "otter bridge": [],
        "zo": [],
        "ete cafe": [CAFE],
        "l’été": [CAFE],
        "covid-19": [CAFE],
        "熊猫": [PANDAS],
        "成都 大熊猫": [PANDAS],
        "猫熊": [],
        "otter') | !zoo:* \\": [OTTERS],
    }
    with snapshot() as connection:
        found = {words: search(connection, collection, words) for words in expected}
        assert {words: [story["title"] for story in found[words]] for words in found} == expected
        assert (found["repair"][0]["days"], found["repair"][0]["posts"]) == (2, 10)

        values = {
            "described": "otter",
            "topic_ids": [],
            "posts": [],
            "collection_id": 1,
            "most": 9,
            "limit": 5,
        }
        plan = str(query(connection, f"explain {FIND_STORIES}", **values).all())
        assert all(f"{index}_words_idx" in plan for index in ("topics", "topic_sides"))


def test_search_finds_names_and_sides_and_calls_a_story_by_its_biggest_day(collection):
    for day, authors in enumerate((9, 4)):
        rank_day(collection, day, {OTTERS: authors})
    link(collection)
    change_topic(0, 1, name="Newborn mustelids")
    change_topic(1, 1, name="Visiting hours")
    add_side(1, 1, "Ticket prices", 3)
    with snapshot() as connection:
        for word, found_in in (
            ("mustelids", "Newborn mustelids"),
            ("visiting", "Visiting hours"),
            ("tickets", "Ticket prices"),
        ):
            [story] = search(connection, collection, word)
            assert (story["name"], story["found_in"], story["posts"]) == ("Newborn mustelids", found_in, 13)


def test_search_finds_the_words_of_posts_but_not_of_restricted_ones(collection):
    rank_day(collection, 0, {OTTERS: 30, BRIDGE: 9})
    link(collection)
    for ids, words, restriction in (
        (["0-0"], "Zoë Okafor's 张文宏医生 ข่าวด่วน https://a.test/linked", None),
        (["0-1"], "secretive", "unquotable"),
        (["0-30", "0-31", "0-32"], "Okafor Okafor", None),
    ):
        change_posts("text = %s, restriction = %s where id = any(%s)", words, restriction, ids)
    publish_site("default")
    expected = {
        "okafor": [BRIDGE, OTTERS],  # the smaller story has it in more posts
        "ZOE okafor’s": [OTTERS],
        "张文宏": [OTTERS],
        "生": [OTTERS],
        "ด่วน": [OTTERS],
        "文张": [],
        "linked": [],
        "secretive": [],
    }
    with snapshot() as connection:
        found = {words: search(connection, collection, words) for words in expected}
    assert {words: [story["title"] for story in found[words]] for words in found} == expected
    assert [(each["is_only_in_posts"], each["matching_posts"]) for each in found["okafor"]] == [
        (True, 3),
        (True, 1),
    ]


def test_the_index_finds_what_a_scan_of_the_posts_finds(collection, monkeypatch):
    monkeypatch.setattr("hottopic.report.search.indexing.POSTINGS_PER_BLOCK", 5)
    monkeypatch.setattr("hottopic.report.search.updating.POSTS_AT_ONCE", 7)
    draw = random.Random(0)
    # Many share their first seven bytes, which are all that orders the blocks.
    words = [
        f"{stem}{ending}" for stem in ("abc", "abcdefgh", "жжжж", "9") for ending in ("", "a", "ab", "b", "1")
    ]
    for day in (0, 1):
        rank_day(collection, day, {" ".join(draw.sample(words, 6)): draw.randint(1, 5) for _ in range(12)})
    link(collection)
    publish_site("default")
    posts = select(
        "select story_id, text from posts join topic_posts using (post_key) join hot_topics using (topic_id)"
    )
    with snapshot() as connection:
        for word in words:
            [(wanted, is_prefix)] = split_query(word)
            pattern = rf"\b{wanted}" + ("" if is_prefix else r"\b")
            found = search_stories(connection, collection, word, 99)
            assert {
                each["story_id"]: each["matching_posts"] for each in found if each["matching_posts"]
            } == Counter(story_id for story_id, text in posts if re.search(pattern, text))
