"""Days that leave a step of the detector with nothing to work on."""

import pytest

from hottopic import detect
from tests.made_up import week_posts

SENTENCE = "The harbour bridge is closed after a crash"


def describe(posts):
    return detect(posts).topics[["name", "title", "posts"]].to_numpy().tolist()


@pytest.mark.parametrize("text", ["the and of", "😀😀", "@ann @bob", "https://news.example/1"])
def test_posts_without_words_make_no_topic(text):
    assert describe([text] * 20) == []


def test_a_day_of_copies_is_one_topic_if_there_are_three():
    assert describe([SENTENCE] * 2) == []
    assert describe([SENTENCE] * 80) == [["Harbour bridge", SENTENCE, 80]]


def test_a_day_of_restricted_posts_has_topics_that_quote_nothing():
    post = {"created_at": "2025-03-10", "text": SENTENCE, "restriction": "unquotable"}
    [topic] = detect([post | {"id": str(number)} for number in range(20)]).topics.to_dict("records")
    assert (topic["posts"], topic["is_quote"], len(topic["examples"])) == (20, False, 0)
    assert topic["title"] == topic["name"] != SENTENCE


def test_the_order_of_posts_with_only_a_date_changes_nothing():
    posts = [
        {"id": post["id"], "text": post["text"], "author": post["author"], "created_at": "2025-03-16"}
        for post in week_posts(6)
    ]
    assert describe(posts) == describe(posts[::-1]) != []
