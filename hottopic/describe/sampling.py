"""A weighted sample of each group's posts, which bounds the cost of describing a large topic.

A wording is the set of a group's posts that have the same words.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.constants import COMPARED_COPIES, POSTS_READ, SAMPLED_WORDINGS, UNSHARED_FACTOR
from hottopic.describe.groups import Groups
from hottopic.matrices.arrays import Flags, Floats, Places
from hottopic.matrices.groups import choose_best, number_within, pair_keys
from hottopic.preprocess.cues import Cue, read_cues
from hottopic.window import Window


@dataclass(frozen=True)
class Sample:
    """Some posts of each group, in order of group. All arrays but `units` have an entry per post."""

    posts: Places  # rows of the window
    groups: Places
    weights: Floats  # the share of its group that the post stands for
    post_shares: Floats  # the same with every copy counted in full
    units: Floats  # for each group, the weight of a post that stands only for itself

    def take(self, places: Places | Flags) -> "Sample":
        return Sample(
            self.posts[places],
            self.groups[places],
            self.weights[places],
            self.post_shares[places],
            self.units,
        )

    def find_texts(self, window: Window) -> pa.Array:
        return window.posts["text"].take(self.posts).fill_null("").cast(pa.string()).combine_chunks()

    def leave_one_out(self, shares: Floats, groups: Places) -> Floats:
        """Leave one post out of each share, so that in a small group one post does not pass for many."""
        units = self.units[groups].clip(max=0.5)
        return np.maximum((shares - units) / (1 - units), UNSHARED_FACTOR * shares)


def find_shown(window: Window) -> Flags:
    """Tell which terms have a spelling. The others, such as mentions, are never shown."""
    is_shown: Flags = pc.not_equal(window.terms.spellings, "").to_numpy(False)
    return is_shown


def draw_sample(window: Window, described: Groups, appeal: Floats) -> Sample:
    """Draw wordings by priority sampling, and return the original of each.

    A wording weighs the square root of its copies, and one author's wordings share their weight likewise, so
    neither a much reposted text nor a busy account speaks for a group.

    Parameters
    ----------
    window : the posts.
    described : the groups to draw from.
    appeal : for each post of the window, a factor on its chance to be drawn that leaves the weights fair.
    """
    posts, groups = described.members, described.of_member
    chance = np.random.default_rng(0)
    # Posts with the same words have the same sum of random numbers.
    sums = window.terms.counts @ (
        chance.integers(1 << 40, size=len(window.terms.spellings)) * find_shown(window)
    )
    signatures = groups << 40 | (sums[posts] & (1 << 40) - 1)
    order = np.argsort(signatures)
    starts = np.flatnonzero(np.diff(signatures[order], prepend=-1))
    copied, sizes = posts[order], np.diff(starts, append=len(order))
    posts, groups = _choose_originals(window, copied, starts, sizes), groups[order[starts]]
    roots = np.sqrt(sizes)

    quotas = described.choose_quotas(SAMPLED_WORDINGS)
    priorities = roots * appeal[posts] / (1 - chance.random(len(posts)))
    # One more than the quota is drawn. Its priority is the threshold by which the others are weighted.
    drawn = choose_best(groups, priorities, quotas + 1)
    is_spare = number_within(groups[drawn]) == quotas[groups[drawn]]
    thresholds = np.bincount(groups[drawn], priorities[drawn] * is_spare)
    drawn = drawn[~is_spare]
    posts, groups = posts[drawn], groups[drawn]
    posts = _follow_denials(window, posts, copied, starts[drawn], sizes[drawn])
    weights = np.maximum(roots[drawn], thresholds[groups] / appeal[posts])
    copies = weights * roots[drawn]

    _, voice, wordings = np.unique(
        pair_keys(groups, window.authors.voice_of_post[posts]), return_inverse=True, return_counts=True
    )
    weights /= np.sqrt(wordings[voice])
    totals = np.bincount(groups, weights)
    post_shares = copies / np.bincount(groups, copies)[groups]
    return Sample(posts, groups, weights / totals[groups], post_shares, np.maximum(thresholds, 1) / totals)


def _choose_originals(window: Window, posts: Places, starts: Places, sizes: Places) -> Places:
    """Return the original of each wording, given the posts of all and where each wording starts among them.

    That is its earliest post that is no repost. But if reposts came before it, it is only a copy, and the
    earliest repost stands in for the original, which was not collected.
    """
    is_repost = window.posts["repost_of"].is_valid().to_numpy()[posts]
    earliest = np.minimum.reduceat(posts, starts)
    own: Places = np.minimum.reduceat(is_repost.astype(np.intp) << 32 | posts, starts) & 0xFFFFFFFF
    reposts = np.add.reduceat(is_repost.astype(np.intp), starts)
    is_copy = (window.hours[own] > window.hours[earliest]) & (2 * reposts > sizes)
    return np.where(is_copy, earliest, own)


def _follow_denials(
    window: Window, originals: Places, posts: Places, starts: Places, sizes: Places
) -> Places:
    """Replace each original whose copies mostly say the opposite with one of those copies.

    "Not" is no term, so a claim and its denial can be one wording.
    """
    copied = np.flatnonzero(sizes >= COMPARED_COPIES)
    if not len(copied):
        return originals
    spread = np.arange(COMPARED_COPIES) * sizes[copied, None] // COMPARED_COPIES
    compared = np.column_stack([originals[copied], posts[starts[copied, None] + spread]])
    negations = "|".join(sorted(read_cues()[Cue.NEGATION]))
    texts = pc.replace_substring(window.posts["text"].take(compared.ravel()), "’", "'")
    has_negation = pc.match_substring_regex(texts, rf"(?:^|\PL)(?:{negations})(?:\PL|$)", ignore_case=True)
    is_negative = has_negation.fill_null(False).to_numpy().reshape(compared.shape)
    differs = is_negative[:, 1:] != is_negative[:, :1]
    outvoted = np.flatnonzero(differs.mean(axis=1) > 0.5)
    originals = originals.copy()
    originals[copied[outvoted]] = compared[outvoted, 1 + differs[outvoted].argmax(axis=1)]
    return originals


def choose_reading(sample: Sample, central: Places, groups: Groups) -> Sample:
    """Return the posts whose texts are read: a third central ones, and the rest as they were drawn.

    Central posts have the best phrases and sentences, and the others show whether the group shares them.

    Parameters
    ----------
    sample : the posts to choose from.
    central : places in the sample, by group and the most central first.
    groups : which say how many to choose.
    """
    of_post = sample.groups[central]
    places, quotas = number_within(of_post), groups.choose_quotas(POSTS_READ)[of_post]
    order = np.argsort(of_post << 32 | (places > quotas // 3) * (central + 1), kind="stable")
    return sample.take(central[order[places < quotas]])
