"""What the names in two topics say about whether they tell one story.

A model knows kinds of things better than single ones: two football matches are closer to it than a report of
an earthquake and the reactions to it in another language. Names tell these cases apart.
"""

from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from anyascii import anyascii
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.arrays import Places
from hottopic.matrices.groups import count_members
from hottopic.matrices.rows import (
    add_rows,
    mark_labels,
    mark_presence,
    replace_values,
    scale_rows,
    spread_rows,
    sum_rows,
)
from hottopic.meaning import constants
from hottopic.preprocess.text_languages import identify_texts
from hottopic.window import Window


class Names:
    """The names and the language of each sampled post. `rows` are those posts' places in the window."""

    def __init__(self, window: Window, rows: Places) -> None:
        self.window, self.rows = window, rows

    def weigh_pairs(self, labels: Labels, firsts: Places, seconds: Places) -> NDArray[np.floating]:
        """Return what to add to the likeness of each pair of groups.

        Groups in different languages gain by the rare names that they share, since words had no chance to
        join them. Groups in one language lose if each is about a name, and their usual names differ.
        """
        sizes, languages = count_members(labels), self.share_languages(labels)
        is_foreign = are_foreign(languages[firsts], languages[seconds])
        is_foreign &= np.minimum(sizes[firsts], sizes[seconds]) >= constants.MIN_JUDGED
        uses = add_rows(self._has_name, labels)
        uses.data[uses.data < 2] = 0  # one post may mention anything, or begin with any word
        uses.eliminate_zeros()
        coverage = replace_values(uses, uses.data / spread_rows(uses, sizes))

        cosines = (scale_rows(coverage)[firsts] * scale_rows(coverage)[seconds]).sum(axis=1)
        is_named = sum_rows(coverage, coverage.data >= constants.NAMED_SHARE) > 0
        loss = (1 - cosines / constants.SAME_NAMES).clip(min=0) * (is_named[firsts] & is_named[seconds])

        held = replace_values(uses, uses.data / self._has_name.sum(axis=0)[uses.indices])
        gain = _weigh_rare_names(
            coverage[firsts].minimum(coverage[seconds]),
            held[firsts] + held[seconds],
            (sizes[firsts] + sizes[seconds]) / (len(labels) + 1),
        )
        return np.where(is_foreign, constants.NAME_GAIN * gain, -constants.NAME_LOSS * loss)

    def share_languages(self, labels: Labels) -> NDArray[np.floating]:
        """Return groups x languages: the share of the group's posts that are in the language."""
        return add_rows(self._has_language, labels).toarray() / count_members(labels).clip(min=1)[:, None]

    @cached_property
    def _has_name(self) -> csr_array:
        """Posts x names. A name is the start of a capitalised word, transliterated to Latin letters."""
        presence = self.window.presence[self.rows]
        terms = np.unique(presence.indices)
        spellings = self.window.terms.spellings.take(terms)
        is_name = pc.match_substring_regex(spellings, r"^\p{Lu}").to_numpy(False)
        names = spellings.filter(is_name).to_pylist()
        starts = [anyascii(name).lower()[: constants.NAME_LETTERS] for name in names]
        has_start = mark_labels(np.unique(starts, return_inverse=True)[1])
        return mark_presence(presence[:, terms[is_name]] @ has_start)

    @cached_property
    def _has_language(self) -> csr_array:
        """Posts x languages: 1 for the language of most of a post's words."""
        return mark_labels(identify_texts(self.window.posts["text"].take(self.rows))[1])


def are_foreign(shares: NDArray[np.floating], others: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Tell which pairs of groups are mostly in different languages, given rows of `share_languages`."""
    is_foreign: NDArray[np.bool_] = np.minimum(shares, others).sum(axis=-1) < constants.SHARED_LANGUAGE
    return is_foreign


def _weigh_rare_names(
    coverage: csr_array, held: csr_array, shares: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return from 0 to 1 how much each pair of groups shares names that are rare in the other posts.

    Parameters
    ----------
    coverage : pairs x names: the lesser of the two groups' shares of posts with the name.
    held : pairs x names: the share of the name's uses that are in the two.
    shares : for each pair, its share of all posts, which is what it would hold by chance.
    """
    by_chance = spread_rows(held, shares)
    exclusivity = replace_values(held, ((held.data - by_chance) / (1 - by_chance)).clip(min=0))
    evidence = coverage.sqrt() * exclusivity.power(constants.NAME_EXCLUSIVITY_POWER)
    total = sum_rows(evidence, evidence.data.clip(max=constants.MAX_NAME_EVIDENCE))
    return (total / constants.FULL_NAME_EVIDENCE).clip(max=1)
