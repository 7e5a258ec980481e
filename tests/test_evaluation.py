import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linear_sum_assignment

from hottopic.evaluation import measure_accuracy, measure_agreement, score_labels

LABELS = np.array([0, 0, 0, 0, 1, 1, 2, -1, -1])
RANKS = np.array([1, 1, 1, 2, 2, 2, 0, 1, 1])


def test_each_label_is_scored_against_its_best_topic():
    expected = [[4, 1, 3 / 5, 3 / 4, 2 / 3], [2, 2, 2 / 3, 1, 4 / 5], [1, 0, 0, 0, 0]]
    assert_allclose(score_labels(LABELS, RANKS)[["posts", "rank", "precision", "recall", "f"]], expected)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30))
def test_accuracy_is_that_of_the_best_one_to_one_match(pairs):
    labels, ranks = np.array(pairs).T
    overlaps = np.array([[pairs.count((label, rank)) for rank in range(1, 5)] for label in range(5)])
    matched = overlaps[linear_sum_assignment(overlaps, maximize=True)].sum()
    assert measure_accuracy(labels, ranks) == pytest.approx(matched / len(pairs))


def test_posts_in_no_topic_do_not_count_as_one_topic():
    labels = np.array([0, 0, 1, 1, -1])
    assert measure_agreement(labels, np.array([2, 2, 1, 1, 1])) == {"nmi": 1, "ami": 1, "ari": 1}
    assert measure_agreement(labels, np.array([2, 2, 0, 0, 0]))["ari"] == pytest.approx(4 / 7)


def test_a_day_on_which_nothing_is_found_scores_zero():
    assert score_labels(LABELS, np.zeros_like(RANKS))["f"].tolist() == [0, 0, 0]
