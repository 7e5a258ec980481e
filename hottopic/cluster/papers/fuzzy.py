"""The equations of fuzzy c-means, numbered as in the DASFA-FCM paper.

Arrays are centres x points, so that the sums over centres run along contiguous memory.
"""

import numpy as np

from hottopic.matrices.arrays import Floats

SMALLEST_SQUARE = 1e-15  # stands in for a distance of 0, by which eq. 5 would divide


class FuzzySpace:
    """Points, a row each, and the fuzziness `m` with which they belong to centres."""

    def __init__(self, points: Floats, m: float) -> None:
        self.points = points
        self.m = m
        # With these two extra rows, one matrix product gives |x|² - 2 x·c + |c|².
        extended = np.vstack([points.T, np.ones(len(points)), (points**2).sum(axis=1)])
        self._extended = np.ascontiguousarray(extended)

    def square_distances(self, centres: Floats) -> Floats:
        extended = np.column_stack([-2 * centres, (centres**2).sum(axis=1), np.ones(len(centres))])
        squares = extended @ self._extended
        return np.maximum(squares, SMALLEST_SQUARE, out=squares)

    def assign(self, centres: Floats) -> tuple[Floats, float]:
        """Return the memberships (eq. 5) and the objective at those memberships (eq. 4)."""
        squares = self.square_distances(centres)
        nearest = squares.min(axis=0)
        # Relative to the nearest centre, so that no power overflows when m is close to 1.
        memberships = np.divide(nearest, squares, out=squares)
        if self.m != 2:
            memberships **= 1 / (self.m - 1)
        largest = 1 / memberships.sum(axis=0)
        memberships *= largest
        return memberships, float(nearest @ largest ** (self.m - 1))

    def average(self, weights: Floats) -> Floats:
        """Return the mean of the points under each row of weights (eq. 6)."""
        sums = weights @ self._extended[:-1].T
        return sums[:, :-1] / np.maximum(sums[:, -1:], np.finfo(float).tiny)

    def converge(self, centres: Floats, max_iter: int, tol: float) -> tuple[Floats, list[float]]:
        """Alternate eqs. 5 and 6 until no centre moves by `tol`. Also return each round's objective."""
        objectives = []
        for _ in range(max_iter):
            weights, objective = self.assign(centres)
            objectives.append(objective)
            weights **= self.m
            centres, before = self.average(weights), centres
            if np.abs(centres - before).max() < tol:
                break
        return centres, objectives
