"""Heat is voices x focus x burst x novelty squared."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hottopic.rank.sharing import Floats, SharedTerms
from hottopic.rank.voices import Voices
from hottopic.vectorize.timing import compare_timing
from hottopic.window import Window

LEAST_FOCUS = 0.02
BURST_SPEAKERS = 10  # fewer fall close together by chance, so a burst counts for half at this many
TEMPLATE_BURST = 0.5  # a campaign's timing is no sign of news
UNKNOWN_NOVELTY = 0.5

HOT_SPEAKERS = 5
HOT_NOVELTY = 0.3
HOT_HEAT = 0.11  # times the root of the day's posts, since a larger day has larger chance gatherings


class Heat(NamedTuple):
    values: Floats
    is_hot: NDArray[np.bool_]


def measure_heat(
    window: Window, labels: NDArray[np.int32], voices: Voices, shared: SharedTerms, influence: Floats
) -> Heat:
    novelty = _measure_novelty(window, shared)
    per_voice = _measure_focus(shared) * _measure_burst(window, labels, voices) * novelty**2
    # Influence is left out here, or the bar would depend on whether the source gives counts.
    stands_out = voices.count() * per_voice >= HOT_HEAT * np.sqrt(len(labels))
    is_hot = stands_out & (voices.speakers >= HOT_SPEAKERS) & (novelty >= HOT_NOVELTY)
    return Heat(voices.count(influence) * per_voice, is_hot)


def _measure_focus(shared: SharedTerms) -> Floats:
    """Return 0 to 1. Chatter gathers around one word, while the posts of a story share several."""
    squared = shared.count_beyond_first() ** 2
    return LEAST_FOCUS + (1 - LEAST_FOCUS) * squared / (squared + 1)


def _measure_burst(window: Window, labels: NDArray[np.int32], voices: Voices) -> Floats:
    """Return how much closer in time a topic's posts are to each other than to the day's."""
    speakers = voices.speakers
    closeness = compare_timing(labels, window.hours, np.arange(len(speakers))[:, None])[:, 0]
    return np.where(voices.is_template, TEMPLATE_BURST, closeness ** (speakers / (speakers + BURST_SPEAKERS)))


def _measure_novelty(window: Window, shared: SharedTerms) -> Floats:
    """Return 0 to 1: how far a topic's terms are above their usual rate. It takes days to prove a 0."""
    if window.novelty is None:
        return np.full(shared.topics, UNKNOWN_NOVELTY)
    doubt = 1 / (len(window.history) + 1)
    return doubt + (1 - doubt) * shared.average(window.novelty, 0.0)
