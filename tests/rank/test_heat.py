import math

import pytest

from tests.talk import BAKING, COMET, FERRY, FILLERS, STRIKE, find_topics, topic_of, write

SLOGAN = "Tell the council to keep our lido open all winter"
ITALIAN = "che non per una della sono anche questo"


def usual_day(day):
    return write("chatter", 300, day=day) + write("baking", 120, BAKING, day=day)


def usual_days(count):
    return [post for day in range(count) for post in usual_day(day)]


def test_a_new_story_leads_a_standing_theme_of_four_times_its_size():
    topics = find_topics(*usual_days(6), *write("ferry", 30, FERRY, day=5))
    ferry, baking = topic_of("ferry", topics), topic_of("baking", topics)
    assert (ferry["rank"], baking["size_rank"]) == (1, 1)
    assert [topic for topic in topics if topic["is_hot"]] == [ferry]
    assert ferry["lift"] > 20
    assert baking["lift"] == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("days", [3, 4, 8])
def test_a_big_story_is_still_hot_on_its_third_day(days):
    story = [post for day in range(days - 3, days) for post in write("ferry", 150, FERRY, day=day)]
    ferry = topic_of("ferry", find_topics(*usual_days(days), *story))
    assert (ferry["rank"], ferry["is_hot"]) == (1, True)


@pytest.mark.parametrize("days", [1, 2, 5])
def test_in_pure_chatter_nothing_stands_out(days):
    posts = [
        post
        for day in range(days)
        for post in write("chatter", 600, day=day) + write("lol", 60, "lol", day=day)
    ]
    topics = find_topics(*posts)
    assert topics
    assert not any(topic["is_hot"] for topic in topics)


def test_on_a_first_day_a_story_leads_a_larger_crowd_around_one_word():
    topics = find_topics(*write("lol", 150, "lol"), *write("chatter", 300), *write("ferry", 25, FERRY))
    assert topic_of("ferry", topics)["rank"] == 1
    assert topics[0]["lift"] is None


def test_a_few_stray_earlier_posts_are_no_history():
    topics = find_topics(*write("ferry", 2, FERRY), *write("ferry", 60, FERRY, day=1))
    assert (topics[0]["lift"], topics[0]["is_hot"]) == (None, True)


def test_posts_in_another_language_are_no_topic():
    topics = find_topics(
        *write("italian", 200, ITALIAN), *write("chatter", 300, suffix=" of the"), *write("ferry", 20, FERRY)
    )
    assert topic_of("ferry", topics)["rank"] == 1
    assert max(topic["names"].count("italian") for topic in topics) < 30


def test_a_burst_is_hotter_than_the_same_talk_spread_over_the_day():
    topics = find_topics(
        *write("ferry", 40, FERRY, hours=(9, 10)), *write("comet", 40, COMET), *write("chatter", 400)
    )
    assert topic_of("ferry", topics)["heat"] > 2 * topic_of("comet", topics)["heat"]


def test_one_ordinary_word_is_a_subject_if_its_posts_come_at_once():
    days = [post for day in range(4) for post in write("chatter", 400, day=day)]
    days += [
        post
        for day in range(3)
        for word in ("computer", "sandwich")
        for post in write(word, 6, word, day=day)
    ]
    today = write("computer", 20, "computer", day=3, hours=(17, 18)) + write(
        "sandwich", 20, "sandwich", day=3
    )
    topics = find_topics(*days, *today)
    assert topic_of("computer", topics)["heat"] > 8 * topic_of("sandwich", topics)["heat"]


def test_one_account_posting_400_times_does_not_reach_the_top_ten():
    stories = [" ".join(f"{word}x" for word in FILLERS[start : start + 6]) for start in range(0, 66, 6)]
    posts = [post for number, story in enumerate(stories) for post in write(f"story{number}", 10, story)]
    spam = topic_of("spam", find_topics(*posts, *write("spam", 400, STRIKE, author="bot", hours=(9, 10))))
    assert (spam["posts"], spam["authors"], spam["is_hot"]) == (400, 1, False)
    assert spam["rank"] > 10


def test_in_a_collection_of_one_account_posts_are_counted():
    topics = find_topics(*write("ferry", 12, FERRY, author="me"), *write("comet", 40, COMET, author="me"))
    assert [(topic["posts"], topic["authors"], topic["is_hot"]) for topic in topics] == [
        (40, 1, True),
        (12, 1, True),
    ]


def test_a_post_with_no_author_is_a_voice_but_no_author():
    [named], [unnamed] = (
        find_topics(*write("ferry", 20, FERRY, **given)) for given in ({}, {"author": None})
    )
    assert (unnamed["authors"], unnamed["heat"]) == (None, named["heat"])


@pytest.mark.parametrize("count", [10, 200])
@pytest.mark.parametrize("pattern", ["{}", "@councillor{1} {0} https://example.org/{1}", "{}, says {2}"])
def test_a_template_is_marked_and_ranks_below_a_topic_of_its_size(pattern, count):
    pattern = pattern.replace("{}", "{0}")
    campaign = [
        post | {"text": pattern.format(SLOGAN, number, FILLERS[number])}
        for number, post in enumerate(write("campaign", count, hours=(9, 9.1)))
    ]
    topics = find_topics(*campaign, *write("ferry", count, FERRY), *write("chatter", 200))
    template, ferry = topic_of("campaign", topics), topic_of("ferry", topics)
    assert (template["is_template"], ferry["is_template"]) == (True, False)
    assert template["rank"] > ferry["rank"]


def test_a_viral_post_is_hot_but_ranks_below_fewer_people_in_their_own_words():
    reposts = write("repost", 300, text=f"RT @lido: {SLOGAN}", repost_of="@lido")
    ferry, viral, *_ = find_topics(*reposts, *write("ferry", 60, FERRY), *write("chatter", 600))
    assert ferry["names"].count("ferry") == 60
    assert (viral["authors"], viral["is_hot"]) == (300, True)
    assert (viral["is_template"], viral["is_promotion"]) == (False, False)


def test_engagement_raises_a_topic_by_its_influence():
    quiet = write("comet", 40, COMET, reposts=0, replies=0, likes=0)
    before = find_topics(*quiet, *write("ferry", 30, FERRY, likes=0))
    after = find_topics(*quiet, *write("ferry", 30, FERRY, reposts=10, replies=5, likes=20))
    assert [topic["posts"] for topic in before + after] == [40, 30, 30, 40]
    assert after[0]["heat"] == pytest.approx(before[1]["heat"] * math.log2(2 + 3 + 1 + 10))
    assert [(topic["engagement"], topic["influence"]) for topic in after] == [
        (1050, pytest.approx(120)),
        (0, 40),
    ]


def test_a_topic_gains_nothing_by_being_the_one_whose_counts_are_known():
    unknown = write("comet", 40, COMET)
    before = find_topics(*unknown, *write("ferry", 30, FERRY))
    after = find_topics(*unknown, *write("ferry", 30, FERRY, likes=60))
    assert [topic["heat"] for topic in after] == pytest.approx([5 * topic["heat"] for topic in before])
    assert after[0]["engagement"] is None


def test_lift_follows_a_topics_own_words_and_not_those_of_the_whole_stream():
    def write_day(day, count):
        usual = write("senate", 150, STRIKE, day=day, suffix=" president") + write("chatter", 100, day=day)
        return usual + write("ferry", count, FERRY, day=day, suffix=" president")

    posts = [post for day, count in enumerate([2, 2, 2, 2, 42]) for post in write_day(day, count)]
    assert topic_of("ferry", find_topics(*posts))["lift"] == pytest.approx(18, rel=0.3)


def test_every_hot_topic_ranks_above_every_other():
    liked = write("liked", 4, COMET, likes=10**9, hours=(9, 9.1))
    topics = find_topics(*liked, *write("ferry", 20, FERRY, likes=0), *write("chatter", 300, likes=0))
    assert [(topic["posts"], topic["is_hot"]) for topic in topics[:2]] == [(20, True), (4, False)]
    assert [topic["heat"] for topic in topics] == sorted((topic["heat"] for topic in topics), reverse=True)
