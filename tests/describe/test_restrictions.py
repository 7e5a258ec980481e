import pytest

from hottopic.posts import ADULT, UNQUOTABLE
from tests.describing import describe, describe_day

SECRET = "Harbour Bridge ending revealed: the lighthouse keeper sank the ferry on purpose"
OPEN = "Harbour Bridge had a strong cast tonight"


def warned(text, **fields):
    return {"text": text, "restriction": UNQUOTABLE} | fields


@pytest.mark.parametrize(
    "repeat",
    [
        warned(SECRET),
        {"text": SECRET, "restriction": ADULT},
        SECRET,
        SECRET.upper() + " https://a.test/1",
        f"RT @ann: {SECRET[:65]}…",
        f"no way QT @ann {SECRET}",
        "so the lighthouse keeper sank the ferry on purpose",
        {"text": "lighthouse keeper, ferry", "repost_of": "0"},
        {"text": "lighthouse keeper, ferry", "quote_of": "0"},
    ],
)
def test_neither_a_restricted_post_nor_a_repeat_of_it_is_quoted(repeat):
    [topic] = describe([warned(SECRET), repeat, repeat, OPEN])
    assert topic["examples"] == [3]
    assert topic["title_post"] in (3, None)
    assert topic["name"] == "Harbour Bridge"


def test_a_restricted_post_in_no_topic_still_withholds_its_copies():
    [topic] = describe([SECRET, OPEN], others=[{"text": SECRET, "restriction": ADULT}])
    assert topic["examples"] == [1]


def test_a_restricted_repost_leaves_its_open_original_quotable():
    [topic] = describe([OPEN, warned(f"RT @ann: {OPEN}", repost_of="0")])
    assert (topic["title"], topic["title_post"], topic["examples"]) == (OPEN, 0, [0])


@pytest.mark.parametrize("text", [SECRET + " #TheKeeperSankTheFerry", "#灯塔看守人故意弄沉了渡轮#"])
def test_a_topic_of_restricted_posts_shows_single_words_only(text):
    ranking = describe_day([([warned(text)] * 3, [warned(text + " finale")] * 2)])
    [topic] = ranking.topics.to_pylist()
    assert (topic["title"], topic["title_post"], topic["examples"]) == (topic["name"], None, [])
    for described in (topic, *ranking.sides.to_pylist()):
        assert described["keywords"]
        assert not any(word.startswith("#") for word in described["keywords"])
        assert set(described["name"].lower().split(", ")) <= {word.lower() for word in described["keywords"]}


def test_a_hashtag_that_only_restricted_posts_have_is_no_keyword():
    [topic] = describe([warned("#TheKeeperDidIt ferry")] * 2 + [warned("#KeeperGuilty"), "#Finale ferry"] * 2)
    assert [word for word in topic["keywords"] if word.startswith("#")] in ([], ["#Finale"])
