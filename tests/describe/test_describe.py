from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.describe.constants import MAX_TITLE_WIDTH
from tests.describing import describe

OTTERS = [
    "lol I love the otter pups!!",
    "RT @zoo: Three otter pups born at the harbour zoo https://example.test/1 #otter #cute",
    "Three otter pups born at the harbour zoo https://example.test/2",
    "Wow: three otter pups born at the harbour zoo today",
    "Keepers will weigh each otter tomorrow, visitors must wait until spring #otter",
]


def test_the_title_quotes_the_cleanest_central_post():
    [topic] = describe(OTTERS)
    assert topic["title"] == "Three otter pups born at the harbour zoo"
    assert topic["title"] in OTTERS[topic["title_post"]]


def test_keywords_are_spelled_as_written_and_do_not_repeat():
    [topic] = describe(OTTERS)
    assert topic["keywords"][:2] == ["otter", "pups"]
    assert not {"#otter", "@zoo", ""} & set(topic["keywords"])


def test_examples_leave_out_reposts_and_variants():
    [topic] = describe(OTTERS)
    assert 1 not in topic["examples"]
    assert len({2, 3} & set(topic["examples"])) == 1
    assert 4 in topic["examples"]


def test_the_word_that_was_searched_for_leads_no_topic():
    found = describe(
        [f"Acme. Acme recalls its kettle{end}" for end in ("", " today", " again")],
        [f"Acme. Acme opens a factory{end}" for end in ("", " today", " again")],
        others=["Acme is fine", "Acme again"],
    )
    assert [topic["title"].split()[1] for topic in found] == ["recalls", "opens"]
    assert not any("Acme" in topic["keywords"] for topic in found)


def test_a_topic_that_fills_the_day_keeps_its_words():
    [topic] = describe(["Otter pups born"] * 9, others=["good morning"])
    assert set(topic["keywords"]) == {"Otter", "pups", "born"}


def test_a_weibo_hashtag_is_the_title():
    ends = ("太可爱了，我好喜欢", "哈哈哈哈", "周末去看看")
    [topic] = describe([f"#成都动物园大熊猫出生#{end}" for end in ends])
    assert topic["title"] == "成都动物园大熊猫出生"


words = st.sampled_from(
    ["otter", "#Otter", "@zoo", "http://a.test", "熊猫", "#熊猫#", "...", "\n", "\x1b", "a" * 50]
)
texts = st.lists(words | st.text(max_size=4), max_size=12).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(texts, min_size=1, max_size=4), min_size=1, max_size=3))
def test_any_topic_has_a_short_printable_title_and_examples_of_its_own(topics):
    first = 0
    for posts, topic in zip(topics, describe(*topics), strict=True):
        own = set(range(first, first + len(posts)))
        assert 0 < len(topic["title"]) <= MAX_TITLE_WIDTH
        assert not {"\n", "\x1b"} & set(topic["title"])
        assert topic["title_post"] in {*own, None}
        assert 0 < len(topic["examples"]) == len(own & set(topic["examples"]))
        first += len(posts)


def test_a_name_that_the_segmenter_breaks_is_one_keyword():
    [topic] = describe([f"田柾宇{end}" for end in ("夺冠了", "的比赛", "很厉害", "哭了")])
    assert topic["keywords"][0] == "田柾宇"


def test_two_topics_do_not_share_a_title():
    text = "Otter pups born at the zoo"
    first, second = describe([text] * 3, [text] * 2, others=["good morning"] * 9)
    assert (first["title"], second["title"], second["title_post"]) == (text, second["name"], None)
