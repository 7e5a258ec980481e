"""The words that tell a group from its surroundings, as people wrote them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.constants import KEYWORDS, MIN_KEYWORD_WEIGHT, SPELLED_OUT_SHARE
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Places
from hottopic.matrices.groups import gather_lists, number_within


def choose_keywords(words: GroupWords, quotable: Places, group_count: int) -> pa.ListArray:
    """Return each group's heaviest words, leaving out any that nearly repeats a heavier one.

    Parameters
    ----------
    words : those of the sample.
    quotable : places in the sample. A hashtag can hold a whole sentence, so one of these posts must have it.
    group_count : how many lists to return.
    """
    spellings, kinds = words.spellings.dictionary, words.spellings.indices.to_numpy()
    is_quotable = words.in_posts.T @ np.bincount(quotable, minlength=words.in_posts.shape[0]) > 0
    is_small_number = words.ask(lambda spellings: pc.match_substring_regex(spellings, r"^\d\d?$|^0+$"))
    is_fit = (words.weights >= MIN_KEYWORD_WEIGHT) & ~is_small_number & (is_quotable | ~words.is_hashtag)
    kept = np.sort(words.by_stem[1])  # the heaviest word of each stem
    kept = kept[is_fit[kept]]
    kept = kept[number_within(words.groups[kept]) < KEYWORDS * 3 // 2]  # with some to replace repeats

    is_compound = words.is_hashtag | pc.match_substring_regex(spellings, r"\p{Han}").to_numpy(False)[kinds]
    bare = pc.utf8_lower(pc.utf8_trim(spellings, "#")).to_numpy(False)[kinds[kept]]
    kept = kept[~_find_repeats(bare.tolist(), words.groups[kept], np.flatnonzero(is_compound[kept]))]
    kept = kept[number_within(words.groups[kept]) < KEYWORDS]
    return gather_lists(words.groups[kept], spellings.take(kinds[kept]), group_count)


def _find_repeats(texts: list[str], groups: Places, compounds: Places) -> Flags:
    """Hashtags and Chinese words can hold other keywords whole. Mark either the compound or its parts."""
    is_repeat = np.zeros(len(texts), bool)
    firsts, ends = (np.searchsorted(groups, groups[compounds], side) for side in ("left", "right"))
    for place, first, end in zip(compounds.tolist(), firsts.tolist(), ends.tolist(), strict=True):
        whole = texts[place]
        parts = [other for other in range(first, end) if texts[other] in whole and other != place]
        # Words read better than the hashtag that joins them.
        if len(parts) > 1 and sum(len(texts[part]) for part in parts) >= SPELLED_OUT_SHARE * len(whole):
            is_repeat[place] = True
        else:
            for part in parts:
                # The lighter of the two goes, unless it is a compound that says more.
                if part > place or texts[part] == whole:
                    is_repeat[max(part, place)] = True
    return is_repeat
