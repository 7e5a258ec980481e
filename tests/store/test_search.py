import pytest

from hottopic.errors import HottopicError
from hottopic.store.database import query, snapshot
from hottopic.store.queries.search import FIND_STORIES, search_stories
from tests.ranked import BRIDGE, OTTERS, link, rank_day
from tests.stored_topics import add_side, change_topic

CAFE = "L'Été du café: COVID-19 ferme la terrasse"
PANDAS = "成都动物园的大熊猫今天出生"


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
        found = {words: search_stories(connection, collection, words.split(), 5) for words in expected}
        assert {words: [story["title"] for story in found[words]] for words in found} == expected
        assert (found["repair"][0]["days"], found["repair"][0]["posts"]) == (2, 10)
        with pytest.raises(HottopicError, match="Give a word"):
            search_stories(connection, collection, ["?!"], 5)

        query(connection, "set local enable_seqscan = off")
        plan = str(
            query(connection, f"explain {FIND_STORIES}", wanted="otter", collection_id=1, limit=5).all()
        )
        assert "topics_words_idx" in plan and "topic_sides_words_idx" in plan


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
            [story] = search_stories(connection, collection, [word], 5)
            assert (story["name"], story["found_in"], story["posts"]) == ("Newborn mustelids", found_in, 13)
