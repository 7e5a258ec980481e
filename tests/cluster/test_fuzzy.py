from math import exp, pi
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from skfuzzy import cmeans

from hottopic.cluster.dasfa_fcm import DasfaFCM
from hottopic.cluster.fcm import FCM
from hottopic.cluster.firefly import Firefly
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.cluster.papers.swarm import Swarm
from hottopic.cluster.pso_fcm import PsoFCM
from hottopic.errors import HottopicError

BLOBS = np.repeat(np.eye(3), 40, axis=0) + np.random.default_rng(0).normal(0, 0.15, (120, 3))
NOISE = np.random.default_rng(0).random((300, 40)) ** 8


def make_swarm(points, influence, epsilon=0.25, gamma=1.0):
    return Swarm(FuzzySpace(np.array(points, float), 2), np.array(influence, float), epsilon, 1.0, gamma)


def test_memberships_objective_and_centres_worked_out_by_hand():
    space = FuzzySpace(np.array([[1.0], [2.0]]), m=2)
    memberships, objective = space.assign(np.array([[0.0], [4.0]]))
    assert_allclose(memberships, [[0.9, 0.5], [0.1, 0.5]])
    assert objective == pytest.approx(0.81 * 1 + 0.01 * 9 + 0.25 * 4 + 0.25 * 4)
    centres, _ = space.converge(np.array([[0.0], [4.0]]), max_iter=1, tol=0)
    assert_allclose(centres, [[(0.81 + 0.5) / 1.06], [(0.01 + 0.5) / 0.26]])


@pytest.mark.parametrize("m", [1.3, 2, 3])
def test_each_iteration_is_that_of_scikit_fuzzy(m):
    space, start = FuzzySpace(BLOBS, m), BLOBS[:3] + 0.1
    centres, _ = space.converge(start, max_iter=5, tol=0)
    their_centres, their_memberships, *_ = cmeans(BLOBS.T, 3, m, 0, 5, init=space.assign(start)[0])
    assert_allclose(centres, their_centres, atol=1e-10)
    assert_allclose(space.assign(centres)[0], their_memberships, atol=1e-10)


@pytest.mark.parametrize("estimator", [FCM, DasfaFCM, PsoFCM])
def test_every_start_ends_at_the_optimum_of_scikit_fuzzy(estimator):
    objectives = cmeans(BLOBS.T, 3, 2, 1e-9, 200, seed=0)[4]
    assert estimator(3, max_iter=40).fit(BLOBS).objectives_[-1] == pytest.approx(objectives[-1], 1e-5)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(arrays(float, (12, 3), elements=st.floats(-1, 1)), st.floats(1.01, 10))
def test_memberships_sum_to_one_and_the_objective_never_rises(points, m):
    space = FuzzySpace(points, m)
    centres, objectives = space.converge(points[:3], max_iter=10, tol=0)
    assert_allclose(space.assign(centres)[0].sum(axis=0), 1)
    assert (np.diff(objectives) < 1e-9).all()


def test_the_step_shrinks_by_equation_7_but_not_in_the_baseline():
    assert_allclose(DasfaFCM()._plan_steps()[[0, 100, 199]], [0.8, 0.8 / 2**pi, 0.8 / 200**pi])
    assert Firefly()._plan_steps().tolist() == [0.8] * 200


def test_attraction_falls_with_the_square_of_the_distance():
    pulls = make_swarm([[1, 0], [1, 2]], [1, 1], gamma=0.5).approach(np.array([[1.0, 1], [1, 0]]))
    assert_allclose(pulls, [[0, exp(-0.5)], [0, -2 * exp(-2)]])


def test_fitness_is_the_objective_with_the_firefly_as_centre_over_its_influence():
    swarm = make_swarm([[1, 0], [3, 0], [0, 1], [1, 1]], influence=[1, 2, 1, 4])
    # Squared, and 0 for the posts at right angles to a centre: [1, 0.64, 0, 0.25] and [0, 0, 1, 0.25].
    memberships = np.array([[1, 0.8, 0, 0.5], [0, 0.2, 1, 0.5]])
    fitness = swarm.measure_fitness(swarm.positions[[0, 2]], memberships, groups=np.array([0, 0, 1, 1]))
    first, second = 0.64 * 4 + 0.25 * 1, 0.25 * 1
    assert_allclose(fitness, [first + second, (4 + 0.25 * 5 + second) / 2, first + second, (first + 1) / 4])


def test_the_first_leaders_are_the_most_influential_that_do_not_attract_each_other():
    swarm = make_swarm([[1, 0], [1, 0.1], [0, 1], [0.1, 1]], [8, 9, 1, 2])
    assert swarm.choose_leaders(2, np.random.default_rng(0)).tolist() == [1, 3]


def test_only_an_attracted_firefly_moves_and_it_moves_by_equation_8():
    swarm = make_swarm([[1, 0], [1, 1], [0, 1]], [5, 1, 1])
    swarm.search(1, np.array([0.8]), SimpleNamespace(permutation=np.arange, random=np.ones))
    assert_allclose(swarm.positions, [[1, 0], [1 + 0.4, 1 - exp(-1) + 0.4], [0, 1]])


@pytest.mark.parametrize("estimator", [Firefly, PsoFCM])
def test_the_search_improves_on_its_start(estimator):
    objectives = estimator(3, max_iter=40).fit(BLOBS).objectives_
    assert objectives[39] < 0.9 * objectives[0]


def test_a_collapse_is_mended_by_fewer_dimensions():
    model = FCM(20).fit(csr_array(NOISE))
    assert len(model.cluster_centers_) > 10
    assert model.cluster_centers_.shape[1] < 20


def test_a_collapse_in_dimensions_that_the_user_chose_is_an_error():
    with pytest.raises(HottopicError, match=r"collapsed.*fewer dimensions than 30"):
        FCM(4, dimensions=30).fit(csr_array(NOISE))
