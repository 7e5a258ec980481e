from math import exp
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from benchmarks.direct_mdpc import cluster_directly
from hottopic.cluster.dpc import DPC
from hottopic.cluster.mdpc import MDPC
from hottopic.cluster.papers import decision_graph

# Distances: ab 0.4, ac 1, bc 0.2, and 1 from d to all.
FOUR = np.array([[1, 0, 0], [0.6, 0.8, 0], [0, 1, 0], [0, 0, 1]])


def draw_vectors(seed, posts, share=0.2):
    random = np.random.default_rng(seed)
    vectors = random.random((posts, 20)) * (random.random((posts, 20)) < share)
    vectors[np.arange(posts), random.integers(20, size=posts)] += 1
    return vectors


def test_the_papers_worked_example_has_a_cosine_of_0_822():
    model = MDPC(1).fit([[2, 0, 1, 1, 0, 2, 1, 1], [2, 1, 1, 0, 1, 1, 1, 1]])
    assert model.cutoff_ == pytest.approx(1 - 9 / (12 * 10) ** 0.5)


def test_mdpc_on_four_posts_worked_out_by_hand():
    model = MDPC(1).fit(FOUR)
    near, middle, far = exp(-1 / 9), exp(-4 / 9), exp(-25 / 9)
    assert model.cutoff_ == pytest.approx((1 + 0.2) / 2)
    assert_allclose(model.rho_, [middle + 2 * far, middle + near + far, near + 2 * far, 3 * far])
    assert_allclose(model.delta_, [0.4, 1, 0.2, 1])
    assert model.centre_indices_.tolist() == [1]
    assert model.labels_.tolist() == [0, 0, 0, -1]


def test_dpc_counts_the_posts_within_the_cutoff():
    assert DPC(1, cutoff=0.5).fit(FOUR).rho_.tolist() == [1, 2, 1, 0]
    assert DPC(1, cutoff=0.3).fit(FOUR).rho_.tolist() == [0, 1, 1, 0]
    assert DPC(1, cutoff=1).fit(FOUR).rho_.tolist() == [1, 2, 1, 0]


@pytest.mark.parametrize("estimator", [MDPC, DPC])
def test_only_one_of_several_copies_is_a_peak(estimator):
    model = estimator(2).fit([[1, 2, 0]] * 3 + [[0, 0, 1]])
    assert model.delta_.tolist() == [1, 0, 0, 1]
    assert model.labels_.tolist() == [0, 0, 0, 1]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 10**6), st.integers(5, 40), st.sampled_from([0.05, 0.3, 1]), st.integers(40, 2000))
def test_blocks_of_any_size_give_what_the_whole_matrix_gives(seed, posts, share, block_pairs):
    vectors = csr_array(draw_vectors(seed, posts, share))
    labels, rho, delta = cluster_directly(vectors, 3)
    with patch.object(decision_graph, "BLOCK_PAIRS", block_pairs):
        model = MDPC(3).fit(vectors)
    assert_allclose(model.rho_, rho)
    assert_allclose(model.delta_, delta, atol=1e-12)
    assert_array_equal(model.labels_, labels)


@pytest.fixture
def pydpc():
    return pytest.importorskip("pydpc", reason="make install-oracles installs it")


def test_the_gaussian_decision_graph_is_that_of_pydpc(pydpc):
    vectors = draw_vectors(0, 200)
    model = MDPC(5).fit(vectors)
    distances = cdist(vectors, vectors, "cosine")
    theirs = pydpc.Cluster(vectors, autoplot=False, distances=distances, kernel_size=model.cutoff_)
    assert_allclose(model.rho_, theirs.density)
    others = theirs.order[1:]  # pydpc gives the densest point another delta than the paper does
    assert_allclose(model.delta_[others], theirs.delta[others], atol=1e-12)


def test_dpc_has_the_delta_of_pydpc(pydpc):
    """pydpc has only the Gaussian kernel, so it is given the order of the counted densities."""
    vectors = draw_vectors(1, 200)
    distances = cdist(vectors, vectors, "cosine")
    rho = (distances < 0.5).sum(axis=1) - 1
    order = np.argsort(-rho, kind="stable").astype(np.intc)
    delta, _ = pydpc.core.get_delta_and_neighbour(order, distances, distances.max())
    model = DPC(5).fit(vectors)
    assert_array_equal(model.rho_, rho)
    assert_allclose(model.delta_[order[1:]], delta[order[1:]], atol=1e-12)


def test_negative_features_are_refused():
    with pytest.raises(ValueError, match="Negative values"):
        MDPC(1).fit([[1, -1], [1, 1]])
