import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.link.matching import NO_STORY, continue_stories, match_stories
from hottopic.link.status import judge_statuses


def topics(*centres, stories=None, posts=None):
    return pa.table(
        {
            "story_id": pa.array(stories or range(1, len(centres) + 1), pa.int64()),
            "posts": pa.array(posts or [10] * len(centres), pa.int64()),
            "centre_terms": pa.array([centre.split() for centre in centres], pa.list_(pa.string())),
            "centre_weights": pa.array([[1] * len(c.split()) for c in centres], pa.list_(pa.float32())),
        }
    )


def test_a_topic_continues_the_story_that_shares_its_words():
    known = topics("otter pup zoo", "bridge close repair")
    today = topics("bridge repair cost", "comet sky night", "otter pup name", "")
    assert match_stories(today, known).tolist() == [2, NO_STORY, 1, NO_STORY]


def test_a_story_is_continued_once_and_from_its_latest_topic():
    past = {2: topics("otter pup zoo", stories=[7]), 1: topics("otter pup name", stories=[7])}
    assert continue_stories(topics("otter pup zoo", "otter pup name"), past).tolist() == [NO_STORY, 7]


def test_a_story_long_silent_needs_a_closer_match():
    today, other, story = (
        topics("otter pup name vote today"),
        topics("comet"),
        topics("otter pup zoo born keeper", stories=[7]),
    )
    assert continue_stories(today, {1: other, 2: story}).tolist() == [7]
    assert continue_stories(today, {1: other, 7: story}).tolist() == [NO_STORY]


def test_a_story_follows_its_main_topic_rather_than_a_splinter():
    today = topics("otter pup zoo born", "otter pup zoo name", posts=[3, 300])
    assert match_stories(today, topics("otter pup zoo born", posts=[200])).tolist() == [NO_STORY, 1]


def test_a_word_in_every_topic_hides_no_match():
    many = topics(*(f"acme left{n} right{n}" for n in range(3000)))
    assert match_stories(many, many).tolist() == many["story_id"].to_pylist()


centres = st.lists(st.sets(st.sampled_from("abcdefgh"), max_size=4).map(sorted).map(" ".join), max_size=6)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(centres, centres)
def test_matches_are_one_to_one_and_share_a_word(today, known):
    stories = match_stories(topics(*today), topics(*known))
    given_out = stories[stories != NO_STORY]
    assert len(set(given_out)) == len(given_out)
    for centre, story in zip(today, stories, strict=True):
        assert story == NO_STORY or set(centre.split()) & set(known[story - 1].split())


@pytest.mark.parametrize(
    ("story", "voices", "day_voices", "status"),
    [
        (NO_STORY, 50, 1000, "new"),
        (2, 50, 1000, "returning"),
        (1, 200, 1000, "rising"),
        (1, 110, 1000, "steady"),
        (1, 40, 1000, "fading"),
        (1, 20, 200, "steady"),  # a quiet Sunday
        (1, 3, 20, "steady"),  # one author more than expected is chance
    ],
)
def test_a_status_goes_by_the_share_of_authors(story, voices, day_voices, status):
    previous = pa.table({"story_id": [1], "voices": [100], "day_voices": [1000], "is_hot": [True]})
    today = pa.table({"voices": [voices], "day_voices": [day_voices]})
    assert judge_statuses(np.array([story]), today, {1: previous}).tolist() == [status]


@pytest.mark.parametrize(
    ("days_ago", "voices_then", "was_hot", "voices", "status"),
    [
        (1, 4, False, 40, "new"),
        (3, 4, False, 40, "new"),
        (1, 8, True, 900, "new"),
        (1, 8, True, 40, "rising"),
        (3, 60, False, 300, "returning"),  # a standing theme, large but never hot
        (1, 4, False, 5, "steady"),
    ],
)
def test_a_tiny_past_does_not_keep_a_scoop_from_being_new(days_ago, voices_then, was_hot, voices, status):
    then = pa.table({"story_id": [1], "voices": [voices_then], "day_voices": [1000], "is_hot": [was_hot]})
    today = pa.table({"voices": [voices], "day_voices": [1000]})
    assert judge_statuses(np.array([1]), today, {1: then.slice(0, 0)} | {days_ago: then}).tolist() == [status]
