"""Telling which topics are promotions: their posts make an offer, or their accounts act together."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.arrays import Floats
from hottopic.matrices.groups import number_within
from hottopic.matrices.rows import list_members
from hottopic.rank import constants
from hottopic.rank.soliciting import find_soliciting
from hottopic.rank.voices import Voices
from hottopic.window import Window


def find_promotions(window: Window, voices: Voices) -> NDArray[np.bool_]:
    shares = np.maximum(_share_soliciting(window, voices.labels), _share_from_rings(window, voices))
    return shares > constants.PROMOTION_SHARE


def _share_soliciting(window: Window, labels: NDArray[np.int32]) -> Floats:
    """Estimate the share of each topic's posts that solicit, from a sample spread evenly over its posts."""
    rows = list_members(labels).indices
    topics = labels[rows]
    steps = -(-np.bincount(topics) // constants.SAMPLED_POSTS)
    sample = np.sort(rows[number_within(topics) % steps[topics] == 0])
    is_soliciting = find_soliciting(window.posts["text"].take(sample))
    return np.bincount(labels[sample], is_soliciting) / np.bincount(labels[sample])


def _share_from_rings(window: Window, voices: Voices) -> Floats:
    """Return the share of each topic's statements that a ring posted: the same accounts, text after text.

    Those who repost a viral post have little else in common, so its accounts correlate with no other text's.
    """
    rows, topics = voices.statements, len(voices.speakers)
    wordings, speakers = voices.wording_of_post[rows], window.authors.voice_of_post[rows]
    copies = np.bincount(wordings)
    compared = np.flatnonzero(copies >= constants.RING_ACCOUNTS)
    compared = compared[np.argsort(-copies[compared], kind="stable")[: constants.RING_WORDINGS]]
    if len(compared) <= constants.RING_PARTNERS:
        return np.zeros(topics)

    posted = csr_array((np.ones(len(rows)), (wordings, speakers)))[compared]
    accounts = np.count_nonzero(np.bincount(window.authors.voice_of_post))
    both = (posted @ posted.T).toarray() / accounts
    shares = both.diagonal()
    deviations = np.sqrt(shares * (1 - shares)) + 1e-9
    correlations = (both - np.outer(shares, shares)) / np.outer(deviations, deviations)
    np.fill_diagonal(correlations, 0)
    is_ring = (correlations >= constants.RING_CORRELATION).sum(axis=1) >= constants.RING_PARTNERS
    labels = voices.labels[rows]
    from_rings = np.bincount(labels, np.isin(wordings, compared[is_ring]), topics)
    return from_rings / np.maximum(np.bincount(labels, minlength=topics), 1)
