"""Telling events, which words find well, from loose topics that gathered around an everyday word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import add_rows, sum_rows
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, measure_cohesion
from hottopic.meaning.sampling import Sample
from hottopic.vectorize.timing import compare_timing
from hottopic.window import Window


class Verdict(NamedTuple):
    """Each array has a value for each topic, and a last one for the posts in none, which label -1 finds."""

    is_loose: NDArray[np.bool_]  # it is no event, so a theme may take its posts
    is_seen: NDArray[np.bool_]  # enough of it is sampled to be judged by meaning
    is_scattered: NDArray[np.bool_]  # it is so loose that it is dissolved if no theme takes its posts


def judge_topics(
    window: Window, features: csr_array, topics: Labels, sample: Sample, graph: Graph
) -> Verdict:
    """Take a topic for an event if its posts are each other's nearest neighbours.

    Less is asked of a sharp topic: one whose posts mean nearly the same, share words that are new today, or
    came in a burst. A topic of which the sample shows too little is judged by its words and times alone.
    """
    if topics.max() < 0:
        return Verdict(np.array([True]), np.array([True]), np.array([True]))
    posts, sampled = count_members(topics), topics[sample.rows]
    wordings, sizes, separation, cohesion = (
        np.pad(values, (0, len(posts) - len(values)))
        for values in (
            count_members(topics[sample.wordings]),
            count_members(sampled),
            graph.measure_separation(sampled),
            graph.measure_cohesion(sampled, constants.COHESION_PRIOR),
        )
    )
    is_timely = _is_timely(window, topics) & (posts >= constants.MIN_SHARP_POSTS)
    is_sharp = is_timely | (cohesion >= constants.SHARP_COHESION)
    is_event = separation >= np.where(is_sharp, constants.SHARP_SEPARATION, constants.EVENT_SEPARATION)

    sums = add_rows(features, topics)
    word_cohesion = measure_cohesion(sum_rows(sums, sums.data**2), posts)
    is_seen = (sizes >= constants.MIN_JUDGED) | ((2 * sizes > wordings) & (sizes > 1))
    is_event = np.where(is_seen, is_event, is_timely | (word_cohesion >= constants.EVENT_WORD_COHESION))
    # The graph has each wording once, so it does not show what holds a topic of copies together.
    is_loose = ~is_event & (2 * wordings > posts)
    is_scattered = is_loose & is_seen & (separation < constants.KEPT_SEPARATION)
    is_scattered &= cohesion < constants.KEPT_COHESION
    return Verdict(np.append(is_loose, True), np.append(is_seen, True), np.append(is_scattered, True))


def _is_timely(window: Window, topics: Labels) -> NDArray[np.bool_]:
    """Tell which topics came in a burst, or have posts that share words which are new today."""
    bursts = compare_timing(topics, window.hours, np.arange(topics.max() + 1)[:, None])[:, 0]
    if window.novelty is None:
        return bursts >= constants.SHARP_BURST
    counts = add_rows(window.presence, topics)
    pairs = counts.data * (counts.data - 1) * window.is_word[counts.indices]
    novelty = sum_rows(counts, pairs * window.novelty[counts.indices]) / sum_rows(counts, pairs).clip(min=1)
    return (bursts >= constants.SHARP_BURST) | (novelty >= constants.SHARP_NOVELTY)


def find_cores(graph: Graph, loose: Labels) -> Labels:
    """Return the label of each post in the core of a loose topic, if that core is an event, or else -1.

    Words may add chatter to a small event, which then looks loose as a whole.
    """
    is_inside = loose[graph.neighbours[:, : constants.MIN_JUDGED - 1]] == loose[:, None]
    cores = np.where(is_inside.mean(axis=1) > 1 / 2, loose, -1)
    if cores.max() < 0:
        return cores
    is_event = graph.measure_cohesion(cores, constants.COHESION_PRIOR) >= constants.CORE_COHESION
    is_event &= count_members(cores) >= constants.MIN_JUDGED
    return np.where(np.append(is_event, False)[cores], cores, -1)
