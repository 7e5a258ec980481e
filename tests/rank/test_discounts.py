import pytest

from hottopic.rank import constants
from tests.talk import COMET, FERRY, find_topics, topic_of, write

PLUG = "Lakeside villa goes to auction with sauna and boathouse"
INQUIRY = "inquiry captain radar logbook tribunal negligence verdict ferry"


def reposts(count):
    return write("plug", count, text=f"RT @villas: {PLUG}", repost_of="@villas")


def heat_of(name, posts):
    return topic_of(name, find_topics(*posts))["heat"]


def test_bare_reposts_rank_below_a_few_people_in_their_own_words():
    topics = find_topics(*reposts(100), *write("comet", 9, COMET), *write("chatter", 4000))
    assert topic_of("comet", topics)["rank"] < topic_of("plug", topics)["rank"]


@pytest.mark.parametrize(
    ("writers", "chatter", "kept"), [(0, 4000, (0.2, 0.35)), (20, 4000, (0.9, 1)), (0, 400, (0.98, 1))]
)
def test_reposts_keep_their_heat_if_people_write_about_them_or_they_fill_the_day(
    monkeypatch, writers, chatter, kept
):
    own = write("own", writers, "lakeside villa auction sauna boathouse")
    posts = [*reposts(100), *own, *write("chatter", chatter)]
    discounted = heat_of("plug", posts)
    monkeypatch.setattr(constants, "OWN_WORDS_SPEAKERS", 0)
    assert kept[0] < discounted / heat_of("plug", posts) <= kept[1]


@pytest.mark.parametrize(("hours", "is_discounted"), [((8, 10), True), ((22, 24), False)])
def test_a_further_angle_loses_heat_only_if_it_comes_with_its_story(monkeypatch, hours, is_discounted):
    posts = [
        *write("ferry", 80, FERRY, hours=(8, 10)),
        *write("inquiry", 30, INQUIRY, hours=hours),
        *write("comet", 30, COMET, hours=(8, 10)),
        *write("chatter", 2000),
    ]
    names = ("ferry", "inquiry", "comet")
    topics = find_topics(*posts)
    monkeypatch.setattr(constants, "REPEAT_DISCOUNT", 0)
    plain = find_topics(*posts)
    kept = [topic_of(name, topics)["heat"] / topic_of(name, plain)["heat"] for name in names]
    assert [share < 0.9 for share in kept] == [False, is_discounted, False]
