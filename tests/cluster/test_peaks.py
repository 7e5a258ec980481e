import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import csr_array, random_array
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from hottopic.cluster.peaks import METHOD, Peaks, search
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.matrices.rows import add_rows, scale_rows
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.topics import rank_topics
from hottopic.window import Window
from tests.made_up import post, table
from tests.talk import COMET, FERRY, STRIKE, find_topics, topic_of, write

STORIES = {"ferry": FERRY, "comet": COMET, "strike": STRIKE}


def write_stories(count, **fields):
    return [post for name, story in STORIES.items() for post in write(name, count, story, **fields)]


@pytest.mark.parametrize("count", [8, 40, 600])
def test_each_story_of_a_clean_file_is_one_topic(count):
    topics = find_topics(*write_stories(count))
    assert sorted(topic["names"] for topic in topics) == [[name] * count for name in sorted(STORIES)]


def test_stories_are_found_in_a_stream_and_take_in_little_chatter():
    topics = find_topics(*write_stories(30), *write("chatter", 1500))
    for name in STORIES:
        topic = topic_of(name, topics[:3])
        assert topic["names"].count(name) == 30
        assert topic["posts"] <= 36


def test_a_story_that_holds_half_of_the_day_stays_one_topic_and_swallows_no_other():
    topics = find_topics(*write("ferry", 1000, FERRY), *write("comet", 15, COMET), *write("chatter", 985))
    assert topics[0]["names"].count("ferry") == 1000
    assert topics[0]["posts"] < 1050
    assert topics[1]["names"].count("comet") == 15


@pytest.mark.parametrize("count", [15, 300])
@pytest.mark.parametrize("search_words", [" Acme", " #AcmeRockets rocket"])
def test_a_search_word_in_every_post_neither_joins_the_topics_nor_titles_them_all(count, search_words):
    topics = find_topics(*write_stories(count, suffix=search_words))
    assert sorted(topic["names"] for topic in topics) == [[name] * count for name in sorted(STORIES)]
    assert not any("acme" in topic["keywords"][0].lower() for topic in topics)


def test_twelve_posts_on_one_story_form_a_topic():
    [topic] = find_topics(*write("ferry", 12, FERRY))
    assert (topic["posts"], topic["is_hot"]) == (12, True)


@pytest.mark.parametrize("granularity", [0.1, 1, 10])
@pytest.mark.parametrize("chatter", [0, 500])
def test_51_copies_by_51_people_are_one_topic(chatter, granularity):
    copies = write("copy", 51, text="The night train to the coast is running again")
    topic = topic_of("copy", find_topics(*copies, *write("chatter", chatter), granularity=granularity))
    assert (topic["names"], topic["authors"]) == (["copy"] * 51, 51)


def test_copies_of_nothing_but_the_search_word_are_still_a_topic():
    topics = find_topics(*write_stories(60, suffix=" acme"), *write("copy", 51, text="Acme!"))
    assert topic_of("copy", topics)["names"] == ["copy"] * 51


def test_identical_texts_get_the_same_topic():
    posts = write_stories(30) + write("chatter", 300)
    again = [
        later | {"id": f"{first['id']} again", "text": first["text"]}
        for first, later in zip(posts, write("again", len(posts)), strict=True)
    ]
    topics = find_topics(*posts, *again)
    assert len(topics) >= len(STORIES)
    for topic in topics:
        assert {f"{id} again" for id in topic["ids"] if not id.endswith("again")} == {
            id for id in topic["ids"] if id.endswith("again")
        }


@pytest.mark.parametrize("texts", [[], ["One post alone"], ["🙂", "https://example.org/a", "", "the"]])
def test_a_day_with_nothing_to_group_has_no_topics(texts):
    posts = table(*(post(str(number), text) for number, text in enumerate(texts)))
    day = Window(posts, extract_terms(posts, Options()), [])
    vectors = METHOD.vectorize(day)
    clustering = METHOD.cluster(day, vectors, Options())
    assert clustering.labels.tolist() == [-1] * len(texts)
    assert len(rank_topics(day, vectors, clustering, "heat").topics) == 0


def test_a_post_with_no_terms_joins_no_topic():
    empty = write("link", 9, text="https://example.org/ferry") + write("emoji", 9, text="🔥❤️")
    assert [topic["names"] for topic in find_topics(*write("ferry", 20, FERRY), *empty)] == [["ferry"] * 20]


def test_neither_order_nor_threads_change_the_ranking(monkeypatch):
    posts = write_stories(40) + write("chatter", 500)
    expected = find_topics(*posts)
    monkeypatch.setattr("hottopic.matrices.threads.MIN_VALUES_PER_THREAD", 10)
    monkeypatch.setattr("pyarrow.cpu_count", lambda: 7)
    with ThreadPoolExecutor(2) as pool:
        orders = [random.Random(seed).sample(posts, len(posts)) for seed in range(2)]
        assert list(pool.map(lambda shuffled: find_topics(*shuffled), orders)) == [expected, expected]


def test_granularity_gives_broader_or_finer_topics():
    posts = write("chatter", 200) + write("comet", 40, COMET)
    for name, side in (("crash", "hull rocks gale"), ("trial", "captain court verdict")):
        posts += write(name, 40, "ferry " + side, suffix=" harbour pier")
    broad, fine = (find_topics(*posts, granularity=granularity) for granularity in (0.5, 3))
    assert topic_of("crash", broad) == topic_of("trial", broad) != topic_of("comet", broad)
    assert "trial" not in topic_of("crash", fine)["names"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(topics=5), "--granularity"),
        (Options(parameters={"cutoff": 1}), "cutoff"),
        (Options(granularity=0), "from 0.1 to 10"),
        (Options(granularity=float("nan")), "from 0.1 to 10"),
    ],
)
def test_wrong_options_are_refused(options, cause):
    with pytest.raises(HottopicError, match=cause):
        METHOD.check(100, options)


def test_the_estimator_works_in_a_pipeline():
    posts = write_stories(20)
    pipeline = clone(make_pipeline(TfidfVectorizer(), Peaks(granularity=0.9)))
    hours = [post["created_at"].timestamp() / 3600 for post in posts]
    labels = pipeline.fit_predict([post["text"] for post in posts], peaks__hours=hours)
    assert sorted(labels.reshape(3, 20).tolist()) == [[0] * 20, [1] * 20, [2] * 20]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=20), elements=st.integers(0, 1)))
def test_any_matrix_gets_labels_from_the_largest_topic_down(matrix):
    labels = Peaks().fit_predict(matrix)
    sizes = np.bincount(labels[labels >= 0])
    assert sizes.tolist() == sorted(sizes, reverse=True)
    assert (sizes >= 3).all()
    assert (labels[~matrix.any(axis=1)] == -1).all()
    assert len({(row.tobytes(), label) for row, label in zip(matrix, labels, strict=True)}) == len(
        np.unique(matrix, axis=0)
    )


def test_searches_agree_with_the_dense_product():
    vectors = scale_rows(csr_array(random_array((200, 300), density=0.03, rng=0)))
    cosines = (vectors @ vectors.T).toarray()
    for found, allowed in (
        (search.find_matches(vectors, vectors, 5), cosines),
        (search.find_matches(vectors, vectors, 5, earlier_only=True), np.tril(cosines, -1)),
        (search.find_neighbours(vectors, 5), cosines * (1 - np.eye(200))),
    ):
        assert found.scores == pytest.approx(-np.sort(-allowed)[:, :5], abs=1e-6)
        assert found.scores == pytest.approx(
            np.take_along_axis(allowed, found.rows, 1) * (found.rows >= 0), abs=1e-6
        )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 6), min_size=6, max_size=40), st.integers(1, 5))
def test_the_largest_values_are_kept_and_a_tie_goes_to_the_first(values, most):
    kept = search.keep_largest(csr_array(np.array([values], np.float32)), most)
    assert kept.indices.tolist() == np.argsort(-np.array(values), kind="stable")[:most].tolist()


def test_the_kernels_give_the_same_interpreted_and_compiled(monkeypatch):
    vectors = scale_rows(csr_array(random_array((40, 30), density=0.3, rng=0)))
    labels = np.arange(40, dtype=np.int32) % 5 - 1
    results = []
    for limit in (math.inf, -1):
        monkeypatch.setattr(search, "INTERPRETED_VALUES", limit)
        kept, counted = search.keep_largest(vectors, 3), search.count_columns(vectors, labels)
        assert counted.toarray().tolist() == add_rows(vectors.sign(), labels).toarray().tolist()
        assert kept.data.tolist() == (-np.sort(-vectors.toarray().astype(np.float32))[:, :3]).ravel().tolist()
        found = (
            *search.find_neighbours(vectors, 4),
            *search.find_matches(vectors, vectors, 2, earlier_only=True),
        )
        results.append([part.tolist() for part in (*found, kept.indices, counted.indices)])
    assert results[0] == results[1]


def test_loading_the_kernels_leaves_none_to_load_later(monkeypatch):
    loaded = set()
    monkeypatch.setattr(search, "_values_so_far", 0)
    monkeypatch.setattr(
        "hottopic.cluster.peaks.compiling.compile_kernel", lambda kernel: loaded.add(kernel) or kernel
    )
    search.load_kernels()
    beforehand = loaded.copy()
    find_topics(*write_stories(3))
    assert len(beforehand) == 4
    assert loaded == beforehand


@pytest.mark.slow
def test_the_default_path_leaves_the_slow_imports_alone():
    script = (
        "import sys; from tests.talk import *; assert find_topics(*write('ferry', 12, FERRY));"
        "print(*{'sklearn', 'nltk', 'scipy.stats', 'rjieba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
