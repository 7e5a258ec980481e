"""The firefly search of the DASFA-FCM paper, in which every post is a firefly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.papers.count import find_distinct
from hottopic.cluster.papers.fuzzy import FuzzySpace
from hottopic.matrices.arrays import Floats, Places


def square_lengths(rows: Floats) -> Floats:
    return np.einsum("ij,ij->i", rows, rows)


def unit_rows(rows: Floats) -> Floats:
    return rows / np.maximum(np.sqrt(square_lengths(rows)), np.finfo(float).tiny)[:, None]


@dataclass
class Swarm:
    """Fireflies that start at their posts. A few of them, the leaders, are the centres."""

    space: FuzzySpace
    influence: Floats
    epsilon: float
    beta0: float
    gamma: float

    def __post_init__(self) -> None:
        self.positions = self.space.points.copy()
        self.post_directions = unit_rows(self.space.points)

    def search(self, count: int, steps: Floats, random: np.random.Generator) -> tuple[Floats, list[float]]:
        """Return the last leaders' positions, and the objective of the leaders before each iteration."""
        leaders = self.choose_leaders(count, random)
        objectives = []
        for step in steps:
            centres = self.positions[leaders]
            memberships, objective = self.space.assign(centres)
            objectives.append(objective)
            groups, is_attracted = self.attract(centres)
            groups[leaders], is_attracted[leaders] = np.arange(count), True
            fitness = np.where(is_attracted, self.measure_fitness(centres, memberships, groups), np.inf)
            leaders = find_fittest(fitness, groups, count)
            is_attracted[leaders] = False
            noise = step * (random.random(self.positions.shape) - 0.5)
            self.positions += is_attracted[:, None] * (self.approach(self.positions[leaders][groups]) + noise)
        return self.positions[leaders], objectives

    def choose_leaders(self, count: int, random: np.random.Generator) -> Places:
        """Take the most influential posts that do not attract each other, then the least attracted."""
        posts = random.permutation(len(self.influence))
        posts = posts[np.argsort(-self.influence[posts], kind="stable")]
        posts = posts[find_distinct(self.space.points[posts])]
        directions = self.post_directions[posts]
        cosines = np.full(len(posts), -1.0)
        leaders = np.empty(count, np.intp)
        for place in range(count):
            # All below epsilon tie, and a tie goes to the first, which is the most influential.
            chosen = np.maximum(cosines, np.nextafter(self.epsilon, -1)).argmin()
            leaders[place] = posts[chosen]
            np.maximum(cosines, directions @ directions[chosen], out=cosines)
            cosines[chosen] = np.inf
        return leaders

    def attract(self, centres: Floats) -> tuple[Places, NDArray[np.bool_]]:
        """Return each firefly's most similar centre, and whether their cosine reaches epsilon."""
        cosines = unit_rows(self.positions) @ unit_rows(centres).T
        groups = cosines.argmax(axis=1)
        return groups, cosines[np.arange(len(groups)), groups] >= self.epsilon

    def measure_fitness(self, centres: Floats, memberships: Floats, groups: Places) -> Floats:
        """Return the objective if each firefly replaced its group's centre, over its influence (eq. 10).

        Smaller is better. A membership counts as 0 where the cosine of post and centre is below epsilon.
        """
        is_similar = unit_rows(centres) @ self.post_directions.T >= self.epsilon
        weights = memberships**self.space.m * is_similar
        objective = np.vdot(weights, self.space.square_distances(centres))
        # Moving a centre from c to x changes its sum of squares by weight x (|x - mean|² - |c - mean|²).
        means = self.space.average(weights)
        changes = square_lengths(self.positions - means[groups]) - square_lengths(centres - means)[groups]
        return (objective + weights.sum(axis=1)[groups] * changes) / self.influence

    def approach(self, targets: Floats) -> Floats:
        """Return each firefly's vector to its target, times the attraction between the two (eqs. 2 and 8)."""
        gaps = targets - self.positions
        return (self.beta0 * np.exp(-self.gamma * square_lengths(gaps)))[:, None] * gaps


def find_fittest(fitness: Floats, groups: Places, count: int) -> Places:
    return np.where(groups == np.arange(count)[:, None], fitness, np.inf).argmin(axis=1)
