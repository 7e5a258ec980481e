import numpy as np
import pytest
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.influence import measure_influence
from hottopic.rank.ranking import ASSIGNMENT_SCHEMA, TOPIC_SCHEMA
from hottopic.rank.topics import rank_topics
from hottopic.vectorize.presence import weigh_presence
from hottopic.window import Window
from tests.made_up import post, table

TEXTS = ["ferry sinks"] * 3 + ["comet seen"] * 2 + ["nurses strike", "", "hello"]
LIKES = [0, 0, 0, 12, 12, 60, 0, 0]
LABELS = np.array([4, 4, 4, 0, 0, 2, 5, -1], np.int32)  # 1 and 3 are empty, and 5 has no terms


def rank(rank_by, memberships=None):
    posts = table(*(post(str(row), text, likes=LIKES[row]) for row, text in enumerate(TEXTS)))
    day = Window(posts, extract_terms(posts, Options()), [])
    return rank_topics(day, weigh_presence(day), Clustering(LABELS, memberships), rank_by)


def test_by_posts_the_largest_is_hot():
    ranking = rank("posts")
    assert (ranking.topics.schema, ranking.assignments.schema) == (TOPIC_SCHEMA, ASSIGNMENT_SCHEMA)
    assert ranking.topics.select(["posts", "is_hot", "size_rank", "influence_rank"]).to_pydict() == {
        "posts": [3, 2, 1, 1],
        "is_hot": [True, False, False, False],
        "size_rank": [1, 2, 3, 4],
        "influence_rank": [3, 1, 2, 4],
    }
    assert ranking.assignments["rank"].to_pylist() == [1, 1, 1, 2, 2, 3, 4]


def test_by_influence_the_top_half_is_hot():
    topics = rank("influence").topics
    assert topics["influence"].to_pylist() == pytest.approx([6, 5, 3, 1])
    assert topics["is_hot"].to_pylist() == [True, True, False, False]
    assert np.isfinite(topics["heat"].to_numpy()).all()


def test_each_membership_of_a_kept_cluster_is_an_assignment():
    memberships = np.eye(6, dtype=np.float32)[LABELS] * (LABELS >= 0)[:, None]
    memberships[0] = [0.25, 0.25, 0, 0, 0.5, 0]
    ranking = rank("posts", csr_array(memberships))
    assert ranking.topics["posts"].to_pylist() == [3, 2, 1, 1]
    assert [tuple(row.values()) for row in ranking.assignments.to_pylist()[:3]] == [
        (0, 1, 0.5, True, None),
        (0, 2, 0.25, False, None),
        (1, 1, 1, True, None),
    ]


def test_influence_is_the_papers_equation():
    posts = table(post("1", reposts=10, replies=5, likes=20), post("2"), post("3", likes=4))
    assert measure_influence(posts) == pytest.approx([4, 1, 2])
    assert measure_influence(posts, reposts=0, replies=0, likes=1.5) == pytest.approx([5, 1, 3])
