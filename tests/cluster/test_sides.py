from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from hottopic.cluster.peaks.enrichment import find_bursts, measure_enrichment
from hottopic.cluster.peaks.folding import fold_topics
from hottopic.config.options import Options
from hottopic.posts import sort_posts
from hottopic.preprocess.extract import extract_terms
from hottopic.window import Window
from tests.made_up import NOON, table
from tests.talk import COMET, FERRY, find_topics, topic_of, write

MATCH = "rovers cupfinal wembley united keeper referee pitch fans"


def write_match(*moments, **fields):
    """Two hours of talk, and 60 posts for each (name, words, hour) in the three minutes from that hour."""
    posts = write("match", 300, MATCH, hours=(15, 17), **fields) + write("chatter", 400, **fields)
    for name, words, hour in moments:
        posts += write(name, 60, MATCH, hours=(hour, hour + 0.05), suffix=f" {words}", **fields)
    return posts


def test_each_goal_of_a_match_is_a_side_with_its_size_and_time():
    match = find_topics(*write_match(("first", "Okafor", 15.5), ("second", "Lindqvist", 16.5)))[0]
    assert match["posts"] >= 420
    sides = sorted(match["sides"], key=lambda side: side["peak_at"])
    assert [set(side["names"]) for side in sides] == [{"first"}, {"second"}]
    for side, hour in zip(sides, (15.5, 16.5), strict=True):
        start = NOON + timedelta(hours=hour - 12)
        assert side["posts"] == side["authors"] == len(side["names"]) >= 55
        assert start <= side["starts_at"] < side["peak_at"] < side["ends_at"] <= start + timedelta(minutes=3)


def test_two_goals_by_one_player_are_two_sides():
    match = find_topics(*write_match(("first", "Okafor", 15.2), ("second", "Okafor", 16.8)))[0]
    assert sorted(side["names"] for side in match["sides"]) == [["first"] * 60, ["second"] * 60]


def write_debate(**fields):
    subjects = {"tax": "taxes deficit budget wages", "war": "navy troops treaty border"}
    return write("chatter", 400, **fields) + [
        post
        for name, words in (subjects | {"debate": ""}).items()
        for post in write(name, 60 if words else 200, FERRY, suffix=f" debate candidates {words}", **fields)
    ]


def test_subjects_that_run_all_day_are_sides():
    debate = topic_of("debate", find_topics(*write_debate()))
    assert sorted(side["names"] for side in debate["sides"]) == [["tax"] * 60, ["war"] * 60]


def test_sides_have_no_time_where_posts_have_only_a_date():
    midnight = NOON - timedelta(hours=12)
    debate = topic_of("debate", find_topics(*write_debate(is_date_only=True, created_at=midnight)))
    assert [(side["posts"], side["starts_at"], side["peak_at"]) for side in debate["sides"]] == [
        (60, None, None)
    ] * 2


def test_even_talk_has_no_sides_and_copies_make_none():
    copies = [
        post
        for hour, ending in ((15.5, "what a day out"), (16.5, "bring the trophy home"))
        for post in write(f"copy{hour}", 60, text=f"{MATCH} {ending}", hours=(hour, hour + 0.05))
    ]
    match = find_topics(*write_match(), *copies)[0]
    assert match["posts"] >= 420
    assert match["sides"] == []


def write_with_names(name, story, names):
    """Forty posts, of which each name is in every fourth."""
    return [
        post | {"text": " ".join([post["text"], *names[number % 4 :: 4]])}
        for number, post in enumerate(write(name, 40, story))
    ]


@pytest.mark.parametrize(
    ("names", "elsewhere", "is_folded"),
    [
        (["Skerry", "Halvorsen", "Tindholm", "#Norrsund"], [], True),
        (["New York"] * 2, [], False),
        (["Monday", "Reuters", "Europe", "#news"], ["Monday", "Reuters", "Europe", "#news"], False),
    ],
)
def test_topics_share_a_row_only_if_they_alone_share_several_names(names, elsewhere, is_folded):
    ferry, comet = write_with_names("ferry", FERRY, names), write_with_names("comet", COMET, names)
    topics = find_topics(*ferry, *comet, *write("chatter", 300), *write_with_names("other", "", elsewhere))
    story = topic_of("ferry", topics)
    assert (story == topic_of("comet", topics)) == is_folded
    parts = sorted(max(side["names"], key=side["names"].count) for side in story["sides"])
    assert parts == (["comet", "ferry"] if is_folded else [])


@pytest.mark.parametrize(("name", "is_folded"), [("Marisol", True), ("weekend", False)])
def test_a_topic_that_is_all_talk_of_one_name_takes_in_others_about_it(name, is_folded):
    posts = write("star", 300, name) + write("film", 30, COMET, suffix=f" {name}") + write("chatter", 400)
    ordered = sort_posts(table(*posts))
    window = Window(ordered, extract_terms(ordered, Options()), [])
    names = np.array([id.split()[0] for id in window.posts["id"].to_pylist()])
    labels = fold_topics(window, np.select([names == "star", names == "film"], [0, 1], -1), granularity=1)
    assert set(labels[names == "film"]) == {0 if is_folded else 1}


def test_enrichment_is_half_of_the_g_statistic():
    g = chi2_contingency([[30, 20], [10, 440]], correction=False, lambda_="log-likelihood").statistic
    assert measure_enrichment(np.array([30, 5]), np.array(50), np.array(40), 500) == pytest.approx([g / 2, 0])


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 27), st.integers(1, 5), st.integers(0, 2))
def test_a_burst_is_found_exactly_wherever_it_lies(first, length, usual):
    uses = np.full((32, 2), usual)
    uses[first : first + length, 1] = 40
    assert find_bursts(uses, np.full(32, 50)) == [(1, first, first + length - 1)]
