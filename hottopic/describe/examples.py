"""The posts that stand for a topic."""

import numpy as np
import pyarrow as pa

from hottopic.describe import constants
from hottopic.describe.groups import Groups
from hottopic.describe.sampling import Sample
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Floats, Places
from hottopic.matrices.groups import choose_best, gather_lists, number_within
from hottopic.window import Window


def order_by_centrality(window: Window, sample: Sample, words: GroupWords, influence: Floats) -> Places:
    """Return the places of the sample's posts by group, with first those that are most like their group.

    A post gains a little if it drew attention or was copied, and loses if it is a repost.
    """
    lengths = np.diff(words.in_posts.indptr).clip(min=constants.FULL_POST_TERMS)
    scores = words.in_posts @ words.weights / np.sqrt(lengths)
    scores *= (influence[sample.posts] * sample.weights) ** constants.INFLUENCE_POWER
    scores[window.posts["repost_of"].is_valid().to_numpy()[sample.posts]] *= constants.REPOST_FACTOR
    return choose_best(sample.groups, scores, len(scores))


def choose_examples(
    window: Window, sample: Sample, central: Places, words: GroupWords, groups: Groups
) -> pa.ListArray:
    """Choose posts that are central and unlike each other, as maximal marginal relevance does.

    Parameters
    ----------
    window, sample, words, groups : the day, and what the earlier steps made of it.
    central : places in the sample, by group and the most central first.
    """
    shortlist = _drop_strays(central[sample.groups[central] < groups.topic_count], sample, words)
    posts, topics = sample.posts[shortlist], sample.groups[shortlist]
    has_word = words.in_posts[shortlist]
    lengths = np.diff(has_word.indptr)
    authors = window.authors.of_post[posts]
    relevance = 1 / (1 + number_within(topics) / 20)
    similarity = np.zeros(len(posts))  # to the nearest of the examples so far
    posts_of_word = has_word.T
    left, chosen = np.arange(len(posts)), []
    for _ in range(constants.EXAMPLES):
        picks = left[choose_best(topics[left], relevance[left] * (1 - similarity[left]) ** 2, 1)]
        chosen.append(picks)
        pick = picks[np.searchsorted(topics[picks], topics[left])]
        # No word belongs to two topics, so one vector holds the words of every topic's pick.
        is_picked = posts_of_word @ np.bincount(picks, minlength=len(posts))
        shared, shorter = (has_word @ is_picked)[left], np.minimum(lengths[left], lengths[pick])
        by_author = constants.SAME_AUTHOR_SIMILARITY * (
            (authors[left] == authors[pick]) & (authors[left] >= 0)
        )
        similarity[left] = np.maximum.reduce([similarity[left], shared / shorter.clip(1), by_author])
        left = left[shared < constants.VARIANT_OVERLAP * shorter]
    examples = np.concatenate(chosen)
    examples = examples[np.argsort(topics[examples], kind="stable")]
    return gather_lists(topics[examples], pa.array(posts[examples]), groups.topic_count)


def _drop_strays(places: Places, sample: Sample, words: GroupWords) -> Places:
    """Leave out posts with few of their topic's words. Being unlike the rest, they would be chosen."""
    fit = words.in_posts[places] @ words.weights
    topics, weights = sample.groups[places], sample.weights[places]
    usual = np.bincount(topics, fit * weights)[topics] / np.bincount(topics, weights)[topics]
    return places[(fit >= constants.EXAMPLE_FIT * usual) | (number_within(topics) == 0)]
