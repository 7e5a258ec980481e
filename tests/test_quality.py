"""A floor under the detector's quality, on made-up streams of the kinds that people collect."""

import random

import pandas as pd
import pytest

from benchmarks.suites import score_day
from tests.talk import BAKING, COMET, FERRY, FILLERS, STRIKE, find_topics, topic_of, write

STREAM_WORDS = "blockchain crypto ethereum altcoin trading investing"


def score(posts, topics, events):
    """Score the last day. A post's label is the name in its id, if that is one of the events."""
    rank_of_post = {id: topic["rank"] for topic in topics for id in topic["ids"]}
    last = max(post["created_at"] for post in posts).date()
    day = pd.DataFrame({"id": post["id"]} for post in posts if post["created_at"].date() == last)
    names = day["id"].str.split().str[0]
    labels = names.where(names.isin(events))
    found = day.assign(
        label=labels, story=labels, junk=names.str.startswith("junk"), rank=day["id"].map(rank_of_post)
    )
    return score_day(found, with_agreement=False)


def test_loosely_worded_stories_of_many_sizes_are_found_among_chatter():
    """Stories share words with each other and with the chatter, and a third of their posts lack the name."""
    chance, posts = random.Random(0), write("chatter", 1500)
    sizes = {f"story{number}": 240 // (number + 1) for number in range(15)}
    for name, size in sizes.items():
        start = chance.uniform(0, 18)
        for post in write(
            name, size, " ".join([name, *chance.sample(FILLERS[:120], 8)]), hours=(start, start + 6)
        ):
            posts.append(post | {"text": post["text"].replace(name, "")} if chance.random() < 1 / 3 else post)
    topics = find_topics(*posts)
    scores = score(posts, topics, sizes)
    assert scores["f1"] >= 0.85
    assert (scores["top10"], scores["big5"], scores["lead"], scores["repeats"]) == (1, 1, 1, 0)
    assert all(topic["names"].count("chatter") < topic["posts"] / 2 for topic in topics if topic["is_hot"])


@pytest.mark.parametrize("days", [1, 3])
def test_a_brands_handle_gathers_no_topic(days):
    posts = [
        post
        for day in range(days)
        for brand in ("acme", "zenith")
        for post in write(f"chatter-{brand}", 250, day=day, suffix=f" @{brand}")
    ]
    posts += write("outage", 25, STRIKE, day=days - 1, suffix=" @acme")
    scores = score(posts, find_topics(*posts), ["outage"])
    assert (scores["lead"], scores["f1"] >= 0.9, scores["largest"] <= 0.1) == (1, True, True)


@pytest.mark.parametrize(
    ("words", "handle", "addressed", "is_subject"),
    [
        ("Acme Rail", "@AcmeRail", 400, False),
        ("power outage", "@PowerOutage", 400, True),
        ("Ada Quill", "@AdaQuill", 60, True),
    ],
)
def test_the_name_of_the_brand_that_all_address_gathers_no_topic(words, handle, addressed, is_subject):
    posts = write("chatter", 400 - addressed) + write("addressed", addressed, suffix=f" {handle}")
    topics = find_topics(*posts, *write("named", 40, words), *write("outage", 25, STRIKE))
    assert (max(topic["names"].count("named") for topic in topics) > 30) == is_subject


def test_news_leads_a_keyword_stream_of_repost_farms_and_stuffed_words():
    chance = random.Random(0)
    posts = [
        post | {"text": " ".join([post["text"], *chance.sample(STREAM_WORDS.split(), 2)])}
        for post in write("chatter", 900) + write("ferry", 40, FERRY) + write("comet", 30, COMET)
    ]
    for farm in range(12):
        text = " ".join(chance.sample(FILLERS, 8)) + " claim your bonus" * (farm % 2)
        posts += write(f"{'junk' if farm % 2 else 'farm'}{farm}", 60, text=text, repost_of=str(farm))
    posts = [post | {"text": post["text"] + " bitcoin"} for post in posts]
    topics = find_topics(*posts)
    scores = score(posts, topics, ["ferry", "comet"])
    assert [topic_of(name, topics)["rank"] for name in ("ferry", "comet")] == [1, 2]
    assert scores["junk"] == 0
    assert max(topic["names"].count("chatter") for topic in topics) < 100


def test_a_story_that_newsrooms_return_to_leads_one_that_each_told_once():
    strike = [post | {"author": f"room{n % 8}"} for n, post in enumerate(write("strike", 64, STRIKE))]
    goose = [post | {"author": f"room{n}"} for n, post in enumerate(write("goose", 8, COMET, hours=(9, 10)))]
    topics = find_topics(*strike, *goose, *write("chatter", 300))
    assert topic_of("strike", topics)["rank"] == 1


def test_an_expected_event_that_fills_the_day_leads_it():
    earlier = [
        post
        for day in range(5)
        for post in write("chatter", 300, day=day) + write("bake", 40, BAKING, day=day)
    ]
    today = write("chatter", 250, day=5) + write("bake", 250, BAKING, day=5)
    first, second, *_ = find_topics(*earlier, *today, *write("comet", 25, COMET, day=5, hours=(9, 10)))
    assert (first["names"].count("bake"), second["names"].count("comet")) == (250, 25)
    assert first["is_hot"]
