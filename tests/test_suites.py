"""How the benchmark suites are scored."""

import pandas as pd
import pytest

from benchmarks.suites import choose_days, score_day


def make_day(*groups):
    """Each group is a number of posts, then their label, story, rank and side."""
    rows = [row for count, *row in groups for _ in range(count)]
    return pd.DataFrame(rows, columns=["label", "story", "rank", "side"])


def test_a_side_earns_f1_and_its_topic_stands_for_the_story():
    scores = score_day(make_day((30, "a", "s", 4, 1), (10, "b", "s", 4, 2), (10, None, None, 1, None)))
    assert (scores["f1"], scores["big5"], scores["lead"], scores["repeats"]) == (1, 1, 0, 0)
    assert scores["largest"] == 0.8


def test_a_story_in_two_rows_is_a_repeat():
    day = make_day((30, "a", "s", 1, None), (10, "b", "s", 2, None), (10, None, None, 3, None))
    scores = score_day(day.assign(junk=day["label"].isna()))
    assert (scores["lead"], scores["repeats"], scores["junk"]) == (1, 0.1, 0.1)


def test_only_the_first_ten_topics_and_only_events_of_ten_posts_earn_credit():
    day = make_day((20, "a", "a", 1, None), (10, "b", "b", 11, None), (2, "c", "c", None, None))
    scores = score_day(day.drop(columns="side"))
    assert (scores["f1"], scores["top10"], scores["big5"]) == (1, 1 / 3, 1 / 3)


@pytest.mark.parametrize(("days", "tuning", "held_out"), [(7, [1, 2, 4, 5, 7], [3, 6]), (1, [1], [1])])
def test_every_third_day_is_held_out(days, tuning, held_out):
    posts = pd.DataFrame({"day": range(1, days + 1)})
    assert (choose_days(posts, "tuning"), choose_days(posts, "held-out")) == (tuning, held_out)
