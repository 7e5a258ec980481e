"""Dividing large topics into sides. A side is the posts around one word, its anchor.

It is a *moment* if the anchor bursts in one stretch of time, as a scorer's name does at a goal. It is a
*subject* if the anchor has companions: other words that mostly come with it, as "box" and "mail" with "drop".
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks import constants
from hottopic.cluster.peaks.enrichment import find_bursts, measure_enrichment
from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.matrices.arrays import Flags
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import add_rows, find_originals, list_members
from hottopic.preprocess.cues import Cue, find_cues
from hottopic.window import Window


def find_sides(window: Window, labels: Labels, parts: Labels) -> Labels:
    """Return each post's side, numbered across all topics, or -1.

    `labels` are the topics, numbered by size, and `parts` what they were before they were folded.
    """
    members = list_members(np.where(labels < constants.LARGE_TOPICS, labels, -1))
    sides, taken = np.full(len(labels), -1, np.int32), 0
    for first, last in pairwise(members.indptr):
        rows = members.indices[first:last]
        found = _divide(window, rows, parts[rows])
        if found.max() >= 1:  # one side alone divides nothing
            is_kept = (found >= 0) & (found < constants.MAX_SIDES)
            sides[rows[is_kept]] = taken + found[is_kept]
            taken += found[is_kept].max() + 1
    return sides


def _divide(window: Window, rows: NDArray[np.integer], parts: Labels) -> Labels:
    """Return the sides of one topic's posts, by size: its folded parts, and those within a dominant one."""
    sides = number_by_size(parts, least=constants.MIN_SIDE_POSTS)
    is_main = sides == 0
    if is_main.sum() >= constants.MIN_DIVIDED_POSTS and is_main.mean() >= constants.MIN_DIVIDED_SHARE:
        inner = _Topic(window, rows[is_main]).divide()
        if inner.max() >= 1:
            sides[is_main] = np.where(inner >= 0, sides.max() + 1 + inner, -1)
    return number_by_size(sides)


class _Topic:
    """One topic's posts by its possible anchors. Each wording counts once, so copies make no side."""

    def __init__(self, window: Window, rows: NDArray[np.integer]) -> None:
        presence = window.presence[rows]
        self.is_original = find_originals(presence, window.is_word) == np.arange(len(rows))
        self.wordings = int(self.is_original.sum())
        self.least = max(constants.MIN_SIDE_POSTS, constants.MIN_SIDE_SHARE * self.wordings)

        terms, uses = np.unique(presence[self.is_original].indices, return_counts=True)
        is_fit = window.is_word[terms] & (uses >= self.least)
        is_fit &= uses <= constants.MAX_ANCHOR_SHARE * self.wordings
        # "Make" and "look" have companions too, but those form a set phrase, not a subject.
        cues = find_cues(window.terms.spellings.take(terms[is_fit]))
        is_fit[is_fit] = cues & (Cue.VAGUE | Cue.VERB).value == 0
        commonest = np.argsort(-uses[is_fit], kind="stable")[: constants.ANCHORS]
        self.has_anchor: csr_array = presence[:, terms[is_fit][commonest]]
        self.uses = uses[is_fit][commonest]
        self.anchors: list[int] = []  # of the sides that are taken

        # Slots hold equal numbers of posts, not of minutes, so the same scan suits a match and a day.
        hours = window.hours[rows]
        earlier = np.searchsorted(hours[self.is_original], hours).clip(max=self.wordings - 1)
        self.slots = earlier * constants.TIME_SLOTS // self.wordings

    def divide(self) -> Labels:
        """Take the strongest moments, then subjects, skipping any whose posts are already in a side."""
        sides = np.full(len(self.slots), -1, np.int32)
        if not len(self.uses):
            return sides
        for proposals, most in (
            (self._propose_moments(), constants.MAX_SIDES),
            (self._propose_subjects(), constants.MAX_SIDES_WITH_SUBJECTS),
        ):
            while len(self.anchors) < most and (proposal := next(proposals, None)) is not None:
                anchor, is_member = proposal
                is_taken = sides[is_member & self.is_original] >= 0
                if (~is_taken).sum() >= self.least and is_taken.mean() <= constants.MAX_SIDE_OVERLAP:
                    sides[is_member & (sides < 0)] = len(self.anchors)
                    self.anchors.append(anchor)
        return sides

    def _propose_moments(self) -> Iterator[tuple[int, Flags]]:
        slots = np.where(self.is_original, self.slots, -1)
        for anchor, first, last in find_bursts(
            add_rows(self.has_anchor, slots).toarray(), count_members(slots)
        ):
            yield anchor, self._gather(anchor) & (self.slots >= first) & (self.slots <= last)

    def _propose_subjects(self) -> Iterator[tuple[int, Flags]]:
        evidence = self._companions
        strength = evidence.sum(axis=1) / np.sqrt(self.uses)
        for anchor in np.argsort(-strength, kind="stable"):
            # The rest of a side's word, outside its moment, would make a second side of the same name.
            is_taken = anchor in self.anchors or evidence[anchor, self.anchors].any()
            if not is_taken and np.count_nonzero(evidence[anchor]) >= constants.MIN_COMPANIONS:
                yield int(anchor), self._gather(anchor)

    def _gather(self, anchor: int) -> Flags:
        """Tell which posts have the anchor, or two of its companions."""
        points = (self._companions[anchor] > 0).astype(np.float32)
        points[anchor] = 2
        return self.has_anchor @ points >= 2

    @cached_property
    def _companions(self) -> NDArray[np.float64]:
        """Anchors x anchors: the evidence that the column's word is a companion of the row's, or 0."""
        originals = self.has_anchor[self.is_original]
        together = (originals.T @ originals).toarray()
        np.fill_diagonal(together, 0)
        evidence = measure_enrichment(together, self.uses[:, None], self.uses, self.wordings)
        is_companion = together >= constants.MIN_COMPANION_SHARE * self.uses
        return evidence * (is_companion & (evidence >= constants.MIN_COMPANION_EVIDENCE))
