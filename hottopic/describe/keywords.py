"""The words that tell a topic from the rest of its day, as people wrote them."""

from itertools import permutations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import gather_lists, list_rows, number_within
from hottopic.preprocess.terms import Terms

KEYWORDS = 8
COMMON_SHARE = 0.5  # a term in more of the other posts than this was probably searched for
FAINT_WEIGHT = 0.12  # of the heaviest word
JOINED_SHARE = 0.7
SAME_START = 5  # letters, as in Syria and Syrian


def weigh_words(terms: Terms, members: csr_array, centres: csr_array) -> csr_array:
    """Return the heaviest terms of each centre that are fit to show, the heaviest first and weighing 1."""
    topics = list_rows(centres)
    is_fit = pc.not_equal(terms.spellings, "").to_numpy(False)[centres.indices]
    is_common = _is_common_elsewhere(terms, members, centres)
    has_own = np.bincount(topics, is_fit & ~is_common, len(centres.indptr)) > 0
    kept = np.flatnonzero(is_fit & ~(is_common & has_own[topics]))
    places = number_within(topics[kept])
    weights = centres.data[kept] / centres.data[kept[np.arange(len(kept)) - places]]
    is_heavy = weights >= FAINT_WEIGHT
    offsets = np.searchsorted(topics[kept[is_heavy]], np.arange(len(centres.indptr)))
    return csr_array((weights[is_heavy], centres.indices[kept[is_heavy]], offsets), centres.shape)


def _is_common_elsewhere(terms: Terms, members: csr_array, centres: csr_array) -> NDArray[np.bool_]:
    """Tell, for each term of each centre, whether most posts outside that topic have it too."""
    counted = terms.count_posts()
    is_frequent = counted.posts_with_term > COMMON_SHARE * counted.posts
    is_common: NDArray[np.bool_] = is_frequent[centres.indices]
    if is_common.any():
        topics, columns = list_rows(centres)[is_common], centres.indices[is_common]
        inside = members.sign() @ terms.counts[:, is_frequent].sign()
        outside = counted.posts_with_term[columns] - inside[topics, is_frequent.cumsum()[columns] - 1]
        is_common[is_common] = outside > COMMON_SHARE * (counted.posts - np.diff(members.indptr)[topics])
    return is_common


def choose_keywords(terms: Terms, words: csr_array) -> pa.ListArray:
    """Return each topic's heaviest words, leaving out any that nearly repeats a heavier one."""
    topics = list_rows(words)
    used, word = np.unique(words.indices, return_inverse=True)
    spellings = terms.spellings.take(used)
    bare = pc.utf8_lower(pc.utf8_trim(spellings, "#"))
    starts = pc.utf8_slice_codeunits(bare, 0, SAME_START).dictionary_encode().indices.to_numpy()
    kept = np.sort(np.unique(topics << 32 | starts[word], return_index=True)[1])
    is_bare_number = pc.match_substring_regex(spellings, r"^\d\d?$").to_numpy(False)
    kept = kept[~is_bare_number[word[kept]]]

    # Hashtags and Chinese words hold other words whole, which is seen only by comparing each pair.
    is_compound = pc.match_substring_regex(spellings, r"^#|\p{Han}").to_numpy(False)
    is_new = np.ones(len(kept), bool)
    texts, kept_topics = bare.to_numpy(False)[word[kept]], topics[kept]
    compounds = np.flatnonzero(is_compound[word[kept]])
    firsts, ends = (np.searchsorted(kept_topics, kept_topics[compounds], side) for side in ("left", "right"))
    for place, first, end in zip(compounds.tolist(), firsts.tolist(), ends.tolist(), strict=True):
        whole = texts[place]
        parts = [other for other in range(first, end) if other != place and texts[other] in whole]
        # Words read better than the hashtag that joins them.
        is_spelled_out = sum(len(texts[part]) for part in parts) >= 0.7 * len(whole)
        is_new[[place] if is_spelled_out and len(parts) > 1 else [p for p in parts if p > place]] = False
    kept = kept[is_new]
    kept = kept[number_within(topics[kept]) < KEYWORDS]
    return gather_lists(topics[kept], spellings.take(word[kept]), words.shape[0])


def mend_chinese(
    keywords: pa.ListArray,
    texts: pa.ChunkedArray,
    shortlist: NDArray[np.intp],
    labels: NDArray[np.int32],
    topics: NDArray[np.intp],
) -> pa.ListArray:
    """In the given topics, join up the names that the segmenter did not know and broke into characters."""
    chosen = keywords.take(topics)
    broken = topics[
        np.unique(pc.list_parent_indices(chosen).filter(pc.equal(pc.utf8_length(chosen.flatten()), 1)))
    ]
    mended = []
    for topic in broken:
        written = "\n".join(texts.take(shortlist[labels[shortlist] == topic]).to_pylist())
        mended.append(_join_characters(keywords[topic].as_py(), written))
    rows = np.arange(len(keywords))
    rows[broken] = len(keywords) + np.arange(len(broken))
    return pa.concat_arrays([keywords, pa.array(mended, keywords.type)]).take(rows)


def _join_characters(words: list[str], written: str) -> list[str]:
    for left, right in permutations(words, 2):
        if min(len(left), len(right)) == 1 and len(left + right) <= 3:
            together = written.count(left + right)
            if together >= max(3, JOINED_SHARE * max(written.count(left), written.count(right))):
                joined = (left + right if word in (left, right) else word for word in words)
                return _join_characters(list(dict.fromkeys(joined)), written)
    return words
