"""Heat is voices x focus x burst x novelty squared. docs/detector.md gives the reasons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.arrays import Floats
from hottopic.matrices.rows import spread_rows
from hottopic.rank import constants
from hottopic.rank.discounts import discount_heat
from hottopic.rank.sharing import SharedTerms
from hottopic.rank.voices import Voices
from hottopic.vectorize.timing import compare_timing
from hottopic.window import Window


class Heat(NamedTuple):
    values: Floats
    is_hot: NDArray[np.bool_]


def measure_heat(
    window: Window, voices: Voices, shared: SharedTerms, is_promotion: NDArray[np.bool_]
) -> Heat:
    """Return each topic's heat. Every hot topic has more than every other."""
    term_novelty = _measure_term_novelty(window)
    novelty = _measure_novelty(window, shared, term_novelty)
    burst = _measure_burst(window, voices)
    heat: Floats = voices.weighted * _measure_focus(shared, term_novelty, burst) * burst
    heat *= novelty**constants.NOVELTY_POWER * np.where(is_promotion, constants.PROMOTION_WEIGHT, 1)
    heat = discount_heat(window, voices, heat)

    # Scaling by the mean influence gives sources with and without engagement counts the same standard.
    threshold = constants.HOT_HEAT * np.sqrt(len(window.posts)) * voices.influence.mean()
    may_be_hot = (voices.speakers >= constants.HOT_SPEAKERS) & (novelty >= constants.HOT_NOVELTY)
    heat = np.where(may_be_hot & ~is_promotion, heat, np.minimum(heat, threshold))
    return Heat(heat, heat > threshold)


def _measure_focus(shared: SharedTerms, term_novelty: Floats | None, burst: Floats) -> Floats:
    """Return 0 to 1: how surely a topic's posts are about one thing."""
    # Chatter gathers around one ordinary word. A story has several words, or a new one, which need
    # be less new if its posts came at once.
    credit: Floats | float = 0.0
    if term_novelty is not None:
        powers = spread_rows(shared.chances, 2 / np.maximum(burst, 1) ** constants.BURST_CREDIT_POWER)
        credit = term_novelty[shared.chances.indices] ** powers
    squared = shared.count(credit) ** 2
    several = squared / (squared + constants.HALF_FOCUS_TERMS**2)
    # Posts that are stuffed with the stream's usual hashtags share several words too, but own none of them.
    own = shared.owned / (shared.owned + constants.HALF_FOCUS_OWNERSHIP)
    return constants.MIN_FOCUS + (1 - constants.MIN_FOCUS) * several * own


def _measure_burst(window: Window, voices: Voices) -> Floats:
    """Return how much closer in time a topic's posts are to each other than to the window's."""
    evidence = np.minimum(voices.plain, voices.speakers)
    closeness = compare_timing(voices.labels, window.hours, np.arange(len(evidence))[:, None])[:, 0]
    shrunk = closeness ** (evidence / (evidence + constants.BURST_PRIOR_VOICES))
    return np.where(voices.is_template, 1, shrunk)  # a campaign's timing is no sign of news


def _measure_term_novelty(window: Window) -> Floats | None:
    """Return `Window.novelty` less its Poisson error, since a rare word is often above its rate by chance."""
    if window.novelty is None or window.usual_rates is None:
        return None
    expected = window.usual_rates * len(window.posts) + 1  # even a word that was never seen may turn up
    error = np.sqrt(expected) / np.maximum(window.term_counts.posts_with_term, 1)
    return np.maximum(window.novelty - constants.NOVELTY_MARGIN * error, 0)


def _measure_novelty(window: Window, shared: SharedTerms, term_novelty: Floats | None) -> Floats:
    """Return 0 to 1: how far a topic's own terms are above their usual rate."""
    if term_novelty is None:
        return np.full(shared.chances.shape[0], constants.UNKNOWN_NOVELTY)
    # A story that was there yesterday may be no standing theme, so a short history shrinks novelty toward 1.
    shrinkage = 1 / (len(window.history) + 1)
    return shrinkage + (1 - shrinkage) * np.nan_to_num(shared.average(term_novelty))
