import inspect
import re
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline

from hottopic.cluster import METHODS, find_method
from hottopic.cluster.dasfa_fcm import DasfaFCM
from hottopic.cluster.dpc import DPC
from hottopic.cluster.fcm import FCM
from hottopic.cluster.firefly import Firefly
from hottopic.cluster.kmeans import KMeans
from hottopic.cluster.mdpc import MDPC
from hottopic.cluster.papers.adapter import make_method
from hottopic.cluster.papers.estimator import TopicEstimator
from hottopic.cluster.peaks import Peaks
from hottopic.cluster.pso_fcm import PsoFCM
from hottopic.cluster.spectral import Spectral
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.pipeline.memory import analyse_days
from hottopic.preprocess.extract import extract_terms
from hottopic.window import Window
from tests.made_up import NOON, post, table

pytestmark = pytest.mark.filterwarnings("error")

PAPER_METHODS = [name for name in METHODS if name != "peaks"]
FUZZY_METHODS = ["dasfa-fcm", "fcm", "firefly", "pso-fcm"]
STORIES = [
    ["ferry", "harbour", "strike", "crew", "dock", "union"],
    ["comet", "telescope", "sky", "tail", "orbit", "dawn"],
    ["bakery", "flour", "oven", "bread", "prize", "crust"],
]
TRUTH = [0] * 18 + [1] * 12 + [2] * 6
TEXTS = [" ".join(np.delete(STORIES[story], place % 6)) for place, story in enumerate(TRUTH)]


def make_posts(texts, likes=()):
    return table(
        *(
            post(str(row), text, created_at=NOON + timedelta(seconds=row), likes=dict(likes).get(row, 0))
            for row, text in enumerate(texts)
        )
    )


def choose(method, topics, **parameters):
    quick = {"max_iter": 15} if method in FUZZY_METHODS else {}
    return Options(method, topics, parameters=quick | parameters)


def cluster(texts, options, likes=()):
    posts, method = make_posts(texts, likes), find_method(options.method)
    day = Window(posts, extract_terms(posts, options), [])
    return method.cluster(day, method.vectorize(day), options)


@pytest.mark.parametrize("estimator", [MDPC, DPC, KMeans, Spectral, DasfaFCM, FCM, Firefly, PsoFCM])
def test_estimators_find_three_stories_in_a_pipeline(estimator):
    pipeline = clone(make_pipeline(TfidfVectorizer(), estimator(3)))
    assert adjusted_rand_score(TRUTH, pipeline.fit_predict(TEXTS)) == 1
    assert set(estimator().get_params()) <= {*estimator.ranges, "random_state"}


@pytest.mark.parametrize("estimator", [Peaks, MDPC, DPC, KMeans, Spectral, DasfaFCM, FCM, Firefly, PsoFCM])
def test_an_estimator_documents_exactly_its_parameters(estimator):
    documented = re.findall(r"^    (\w+) : ", estimator.__doc__.partition("Attributes")[0], re.MULTILINE)
    assert documented == list(inspect.signature(estimator).parameters)


class Runs(TopicEstimator):
    def __init__(self, n_clusters=None, *, length=1):
        self.n_clusters = n_clusters
        self.length = length

    def _find_labels(self, vectors):
        return np.repeat(np.arange(vectors.shape[0]), self.length)[: vectors.shape[0]]


RUNS = make_method(Runs, "posts", max_posts=100)


def test_a_new_method_gets_a_parameter_of_its_own_from_one_line(monkeypatch):
    monkeypatch.setitem(METHODS, "runs", f"{__name__}:RUNS")
    assert cluster(TEXTS[:5], choose("runs", None, length=2.0)).labels.tolist() == [0, 0, 1, 1, 2]


@pytest.mark.parametrize("estimator", [KMeans, DasfaFCM, FCM, Firefly, PsoFCM])
def test_the_seed_decides_the_result(estimator):
    points = np.random.default_rng(0).normal(size=(80, 2))
    first, again, other = (estimator(8, max_iter=5, random_state=s).fit_predict(points) for s in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_without_a_count_the_stories_are_found_and_a_post_without_terms_joins_none(method):
    *labels, link = cluster([*TEXTS, "https://example.org/a"], choose(method, None)).labels
    assert adjusted_rand_score(TRUTH, labels) == 1
    assert link == -1


@pytest.mark.parametrize("method", PAPER_METHODS)
@pytest.mark.parametrize("topics", [None, 6])
def test_tiny_days(method, topics):
    options = choose(method, topics)
    assert cluster([], options).labels.tolist() == []
    assert cluster(["🙂"], options).labels.tolist() == [-1]
    assert cluster(["ferry"], options).labels.tolist() == [0]
    assert cluster(["ferry strike"] * 51, options).labels.tolist() == [0] * 51
    assert len(set(cluster(["ferry", "comet", "bakery"], options).labels) - {-1}) == (3 if topics else 1)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.lists(st.sampled_from(STORIES[0]), max_size=3).map(" ".join), min_size=1, max_size=9),
    st.sampled_from(PAPER_METHODS),
    st.none() | st.integers(1, 10),
)
def test_any_small_day_gets_a_label_per_post_and_no_more_topics_than_asked_for(texts, method, topics):
    labels = cluster(texts, choose(method, topics)).labels
    assert len(labels) == len(texts)
    assert labels.max() < (topics or len(texts))
    assert all(label == -1 for label, text in zip(labels, texts, strict=True) if not text)
    assert (labels.max() >= 0) == any(texts)


@pytest.mark.parametrize(
    ("method", "sizes", "hot"),
    [("mdpc", [18, 12, 6], [True, False, False]), ("dasfa-fcm", [6, 18, 12], [True, True, False])],
)
def test_each_ranks_as_its_paper_does(method, sizes, hot):
    posts = make_posts(TEXTS, likes=dict.fromkeys(range(30, 36), 1000))
    (day,) = analyse_days(posts, "UTC", choose(method, 3))
    assert day.ranking.topics["posts"].to_pylist() == sizes
    assert day.ranking.topics["is_hot"].to_pylist() == hot


@pytest.mark.parametrize("method", FUZZY_METHODS)
def test_a_post_on_two_stories_belongs_to_both(method):
    clustering = cluster(["🙂", *TEXTS, "ferry harbour strike comet telescope sky"], choose(method, 3))
    assert np.diff(clustering.memberships.indptr).tolist()[:-1] == [0] + [1] * len(TEXTS)
    shares = clustering.memberships.toarray()[-1]
    assert shares[clustering.labels[[1, 19]]].min() > 0.2
    assert shares.argmax() == clustering.labels[-1]


def test_rho_and_delta_come_with_a_row_per_post():
    clustering = cluster(["🙂", "ferry strike", "ferry strike", "comet"], Options("dpc", 2))
    assert clustering.rho.tolist() == [0, 1, 1, 0]
    assert clustering.delta.tolist() == [0, 1, 0, 1]


def test_short_posts_are_dropped_only_when_asked():
    assert cluster([*TEXTS, "ferry harbour"], Options("mdpc", 3)).labels[-1] >= 0
    assert cluster([*TEXTS, "ferry harbour"], choose("mdpc", 3, min_words=3.0)).labels[-1] == -1


def test_the_weights_of_influence_steer_the_fireflies():
    def find_leader(**parameters):
        clustering = cluster(TEXTS, choose("firefly", 3, **parameters), likes={20: 1000})
        return clustering.memberships.toarray()[20].max(), clustering.labels[20]

    assert find_leader() == (1, 0)
    assert find_leader(likes_weight=0) != (1, 0)
    assert [name for name in PAPER_METHODS if find_method(name).reads_engagement] == ["dasfa-fcm", "firefly"]


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_too_many_posts_are_refused(method):
    with pytest.raises(HottopicError, match=rf"{method} takes at most [\d,]+ posts.* 500,000.*peaks"):
        find_method(method).check(500_000, Options(method))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (choose("mdpc", 3, epsilon=0.3), "no parameter 'epsilon'. It has cutoff, min_words."),
        (choose("fcm", 3, m=1.0), "m must be a number from 1.01 to 10, not 1."),
        (choose("fcm", 3, m=float("nan")), "not nan"),
        (choose("dasfa-fcm", 3, max_iter=2.5), "max_iter must be a whole number"),
        (choose("kmeans", 501), "at most 500 topics"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(HottopicError, match=message):
        find_method(options.method).check(10, options)
