import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.config.options import Options
from hottopic.describe.constants import MAX_TITLE_WIDTH
from hottopic.describe.topics import DESCRIPTION_SCHEMA
from hottopic.pipeline.memory import analyse_days
from tests.describing import describe, describe_day
from tests.made_up import table, week_posts

OTTERS = [
    "lol I love the otter pups!!",
    "RT @zoo: Three otter pups born at the harbour zoo https://example.test/1 #otter #cute",
    "Three otter pups born at the harbour zoo https://example.test/2",
    "Wow: three otter pups born at the harbour zoo today",
    "Keepers will weigh the otter pups at the zoo tomorrow, visitors must wait until spring #otter",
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


def test_a_stray_post_is_no_example():
    ends = ["in thick fog at dawn", "say shaken passengers", "and the pier is shut", "but nobody was hurt"]
    posts = [f"The ferry hit the harbour wall {end}" for end in ends] + ["Painting my kitchen wall green"]
    [topic] = describe(posts, others=[f"nothing much number{number}" for number in range(20)])
    assert len(topic["examples"]) > 1
    assert 4 not in topic["examples"]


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


def test_a_name_that_the_segmenter_breaks_is_one_keyword():
    [topic] = describe([f"田柾宇{end}" for end in ("夺冠了", "的比赛", "很厉害", "哭了")])
    assert topic["keywords"][0] == topic["name"] == "田柾宇"


def test_a_day_with_no_topics_has_the_columns():
    assert set(DESCRIPTION_SCHEMA.names) <= set(describe_day([], ["good morning"]).topics.column_names)


def test_the_centre_is_the_heaviest_terms_of_the_mean_vector():
    [topic] = describe(["otter pups", "otter zoo"])
    centre = dict(zip(topic["centre_terms"], topic["centre_weights"], strict=True))
    assert centre == pytest.approx({"otter": 0.5**0.5, "pup": 0.5**1.5, "zoo": 0.5**1.5})


def test_descriptions_depend_neither_on_the_order_of_posts_nor_on_threads(monkeypatch):
    monkeypatch.setattr("hottopic.matrices.threads.MIN_VALUES_PER_THREAD", 10)

    def describe_sunday(posts, threads):
        usual = pa.cpu_count()
        pa.set_cpu_count(threads)
        try:
            [day] = analyse_days(table(*posts), "UTC", Options())
        finally:
            pa.set_cpu_count(usual)
        return day.ranking.topics.to_pylist(), day.ranking.sides.to_pylist()

    posts = week_posts(6)
    topics, sides = describe_sunday(posts, 1)
    assert {"Harbour Bridge", "Otter pups", "Market Hall"} <= {topic["name"] for topic in topics}
    assert describe_sunday(random.Random(0).sample(posts, len(posts)), 4) == (topics, sides)


scraps = ["otter", "#Otter", "@zoo", "http://a.test", "熊猫", "#熊猫#", "...", "\n", "\x1b", "\x00", "a" * 50]
scraps += ["&#10;", "not", "of", "the", "171,000", "5", "QT", "Pups", "born", "zoo", "."]
texts = st.lists(st.sampled_from(scraps) | st.text(max_size=4), max_size=12).map(" ".join)
posts = st.fixed_dictionaries({"text": texts, "restriction": st.sampled_from([None] * 4 + ["unquotable"])})


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(posts, min_size=1, max_size=4), min_size=1, max_size=3))
@pytest.mark.slow
def test_any_topic_has_its_own_printable_name_and_quotes_only_its_own_open_posts(topics):
    first, described = 0, describe(*topics)
    assert len({topic["name"].lower() for topic in described}) == len(topics)
    for members, topic in zip(topics, described, strict=True):
        own = {first + place for place, member in enumerate(members) if not member["restriction"]}
        for text in (topic["name"], topic["title"]):
            assert 0 < len(text) <= MAX_TITLE_WIDTH
            assert not {"\n", "\x1b", "\x00"} & set(text)
        assert topic["title_post"] in own or (topic["title_post"], topic["title"]) == (None, topic["name"])
        assert len(topic["examples"]) == len(own & set(topic["examples"]))
        assert topic["examples"] or any(member["restriction"] for each in topics for member in each)
        first += len(members)
