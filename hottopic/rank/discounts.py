"""Lowering the heat of topics that would waste a row of the first page: bare reposts, and repeats."""

import numpy as np
from numpy.typing import NDArray

from hottopic.matrices.arrays import Floats
from hottopic.matrices.rows import take_repeated
from hottopic.rank import constants
from hottopic.rank.voices import Voices
from hottopic.vectorize.timing import compare_timing
from hottopic.window import Window


def discount_heat(window: Window, voices: Voices, heat: Floats) -> Floats:
    """Return the lowered heat. A topic that fills much of the window keeps its own, whatever it is like."""
    shares = voices.sizes / len(voices.labels)
    strength = 1 / (1 + (shares / constants.MAIN_STORY_SHARE) ** 4)  # from 1 for a small topic down to 0
    heat = heat * (1 - strength * _discount_bare_reposts(voices))
    return heat * (1 - strength * _discount_repeats(window, voices, heat))


def _discount_bare_reposts(voices: Voices) -> Floats:
    """Return the part of its heat that each topic loses for being reposted rather than written about."""
    # Reposts can be bought, but news makes people write.
    wanted = constants.OWN_WORDS_SPEAKERS
    return voices.repost_shares * wanted / (wanted + 1 + voices.own_speakers)


def _discount_repeats(window: Window, voices: Voices, heat: Floats) -> Floats:
    """Return the part of its heat that each topic loses for looking like a further angle of a hotter one.

    Shared words are too weak a sign to fold two topics: about half of such pairs are separate stories. But a
    wrong discount only costs a few ranks, and a right one leaves a row to another story.
    """
    discounts = np.zeros(len(heat))
    if len(heat) > 1:
        hottest = np.argsort(-heat, kind="stable")[: constants.COMPARED_TOPICS]
        likeness = np.tril(_compare_topics(window, voices, hottest), -1).max(axis=1)
        limits = (constants.UNRELATED_LIKENESS, constants.REPEAT_LIKENESS)
        discounts[hottest] = np.interp(likeness, limits, (0, constants.REPEAT_DISCOUNT))
    return discounts


def _compare_topics(window: Window, voices: Voices, topics: NDArray[np.intp]) -> Floats:
    """Return topics x topics, from 0 to 1: how like the column's topic the row's is, in words and in time."""
    places = np.full(len(voices.sizes) + 1, -1, np.int32)
    places[topics] = np.arange(len(topics))
    labels, sizes = places[voices.labels], voices.sizes[topics]
    terms, uses = take_repeated(voices.term_uses[topics])
    # A term ties two topics if it is new, and if two topics hold most of its uses.
    exclusivity = np.sort(uses, axis=0)[-2:].sum(axis=0) / window.term_counts.posts_with_term[terms]
    profiles = np.sqrt((uses - 1).clip(min=0) * exclusivity)
    if window.novelty is not None:
        profiles *= window.novelty[terms]
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9
    closeness = compare_timing(labels, window.hours, np.tile(np.arange(len(sizes)), (len(sizes), 1)))
    closeness /= np.sqrt(np.outer(closeness.diagonal(), closeness.diagonal()))
    # No dense product here: BLAS rounds differently with the number of its threads.
    likeness: Floats = np.einsum("at,bt->ab", profiles, profiles) * closeness
    return likeness * (sizes / sizes[:, None]).clip(max=1)  # a large topic is no angle of a small one
