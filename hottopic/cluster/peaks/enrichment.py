"""Testing whether a word is more frequent in some of a topic's posts than in the rest."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks import constants

Counts = NDArray[np.number]


def measure_enrichment(
    uses: Counts, posts: Counts, all_uses: Counts, all_posts: float
) -> NDArray[np.float64]:
    """Return the binomial log-likelihood ratio of `uses` in `posts`, out of `all_uses` in `all_posts`.

    It is 0 unless the rate in those posts is MIN_RATE_RATIO times that in the others. Arrays are broadcast.
    """
    other_uses, other_posts = all_uses - uses, all_posts - posts
    apart = _log_likelihood(uses, posts) + _log_likelihood(other_uses, other_posts)
    is_enriched = uses * other_posts >= constants.MIN_RATE_RATIO * other_uses * posts
    return (apart - _log_likelihood(all_uses, all_posts)) * is_enriched


def find_bursts(uses: Counts, posts: Counts) -> list[tuple[int, int, int]]:
    """Return each burst as its word, first slot and last slot, the strongest first.

    This is a scan statistic (Kulldorff 1997): every run of slots is tried, and the one in which a word is
    most enriched is its burst. `uses` is slots x words, and `posts` has the posts of each slot. A burst's
    uses are then removed and the word is scanned again, since a player may score twice.
    """
    firsts, lasts = np.triu_indices(len(posts))
    posts_in_run = _add_runs(posts, firsts, lasts)
    is_short = posts_in_run <= constants.MAX_ANCHOR_SHARE * posts.sum()
    firsts, lasts, posts_in_run = firsts[is_short], lasts[is_short], posts_in_run[is_short]

    uses, words, bursts = uses.astype(np.float64), np.arange(uses.shape[1]), []
    while len(words) and len(firsts):
        in_run = _add_runs(uses[:, words], firsts, lasts)
        evidence = measure_enrichment(in_run, posts_in_run[:, None], uses[:, words].sum(axis=0), posts.sum())
        is_bursting = evidence.max(axis=0) >= constants.MIN_MOMENT_EVIDENCE
        words, evidence = words[is_bursting], evidence[:, is_bursting]
        for word, run, strength in zip(words, evidence.argmax(axis=0), evidence.max(axis=0), strict=True):
            bursts.append((-strength, int(word), int(firsts[run]), int(lasts[run])))
            uses[firsts[run] : lasts[run] + 1, word] = 0
    return [burst[1:] for burst in sorted(bursts)]


def _add_runs(per_slot: Counts, firsts: NDArray[np.intp], lasts: NDArray[np.intp]) -> Counts:
    totals = per_slot.cumsum(axis=0)
    return totals[lasts] - totals[firsts] + per_slot[firsts]


def _log_likelihood(uses: Counts, posts: Counts | float) -> NDArray[np.float64]:
    rate = (uses / np.maximum(posts, 1)).astype(np.float64).clip(1e-12, 1 - 1e-12)
    return uses * np.log(rate) + (posts - uses) * np.log1p(-rate)
