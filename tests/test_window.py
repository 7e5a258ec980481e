import pyarrow as pa
import pytest

from hottopic.config.options import Options
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts
from hottopic.window import Window
from tests.made_up import post, table


def make_day(*history):
    """Half of today's posts have "comet", and all have "sky". `history` is each day's counts in 100 posts."""
    posts = table(*(post(str(row), "comet sky" if row % 2 else "sky") for row in range(100)))
    earlier = [TermCounts(pa.array([*day, "", ""]), [*day.values(), 0, 0], 100) for day in history]
    return Window(posts, extract_terms(posts, Options()), earlier)


def test_novelty_is_the_part_of_a_rate_above_the_usual():
    day = make_day({"sky": 100, "comet": 20}, {"gone": 50, "sky": 100})
    assert day.usual_rates == pytest.approx([0.1, 1])
    assert day.novelty == pytest.approx([0.8, 0])


def test_the_last_two_days_can_lower_a_usual_rate_but_not_raise_it():
    assert make_day({"sky": 90}, {"comet": 60}, {"comet": 60}).usual_rates == pytest.approx([0, 0.3])


def test_without_history_nothing_is_usual_or_novel():
    assert (make_day().usual_rates, make_day().novelty) == (None, None)
