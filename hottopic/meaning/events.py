"""Telling events, which words find well, from loose topics that gathered around an everyday word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks.labels import Labels, count_members
from hottopic.matrices.rows import add_rows, sum_rows
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph
from hottopic.meaning.sampling import Sample
from hottopic.vectorize.timing import compare_timing
from hottopic.window import Window


class Verdict(NamedTuple):
    """Each array has a value for each sampled post."""

    is_free: NDArray[np.bool_]  # it is in no event, so a theme may take it
    is_stray: NDArray[np.bool_]  # it is free, and has no topic that is worth keeping


def judge_topics(window: Window, topics: Labels, sample: Sample, graph: Graph) -> Verdict:
    """Take a topic for an event if its posts are each other's nearest neighbours.

    Less is asked of a sharp topic: one whose posts mean nearly the same, share words that are new today, or
    came in a burst. A topic of which the sample shows too little is left as it is.
    """
    sampled = topics[sample.rows]
    if (count := sampled.max() + 1) == 0:
        return Verdict(sampled < 0, sampled < 0)
    posts, wordings = count_members(topics)[:count], count_members(topics[sample.wordings])[:count]
    bursts = compare_timing(topics, window.hours, np.arange(topics.max() + 1)[:, None])[:, 0]
    is_timely = (bursts >= constants.SHARP_BURST) | (
        _measure_novelty(window, topics) >= constants.SHARP_NOVELTY
    )
    is_sharp = graph.measure_cohesion(sampled) >= constants.SHARP_COHESION
    is_sharp |= is_timely[:count] & (posts >= constants.MIN_SHARP_POSTS)
    separation = graph.measure_separation(sampled)
    is_event = separation >= np.where(is_sharp, constants.SHARP_SEPARATION, constants.EVENT_SEPARATION)

    sizes = count_members(sampled)
    is_judged = (sizes >= constants.MIN_JUDGED) | ((2 * sizes > wordings) & (sizes > 1))
    is_judged &= (
        2 * wordings > posts
    )  # the graph has each wording once, so it misses what holds copies together
    is_loose = is_judged & ~is_event
    is_dissolved = is_loose & (separation < constants.KEPT_SEPARATION)
    return Verdict(np.append(is_loose, True)[sampled], np.append(is_dissolved, True)[sampled])


def _measure_novelty(window: Window, topics: Labels) -> NDArray[np.floating] | float:
    """Return the mean novelty of the words that two posts of each topic share."""
    if window.novelty is None:
        return 0.0
    counts = add_rows(window.presence, topics)
    pairs = counts.data * (counts.data - 1) * window.is_word[counts.indices]
    return sum_rows(counts, pairs * window.novelty[counts.indices]) / sum_rows(counts, pairs).clip(min=1)
