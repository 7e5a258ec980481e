"""The links and hashtags of many posts, as sparse matrices.

Texts are split at white space first, so that the slower patterns see each distinct token only once.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.preprocess.links import WEB_ADDRESS
from hottopic.report.search.scanning import split_words

HASHTAG = r"#[^#]*\p{Han}[^#]*#|#[\pN_]*\pL[\pL\pN\pM_]*"  # Weibo's are closed by a second #
# A post's own picture or video, which some exports append to its text.
MEDIA = r"(?i)twimg\.com/|sinaimg\.cn/|\.(?:jpe?g|png|gif|webp|mp4)(?:$|[?:])|/status/\d+/(?:photo|video)/"
MAX_VALUE_BYTES = 1000  # of a link or a hashtag
MARK = "\x1f"  # white space to Arrow, so no token holds it


class Occurrences(NamedTuple):
    matrix: csr_array  # rows x values; 1 where the row has the value
    values: pa.Array


class Tokens:
    def __init__(self, texts: pa.ChunkedArray) -> None:
        self.of_posts = _index(pc.utf8_split_whitespace(texts.cast(pa.large_string()).combine_chunks()))
        self._has_link = pc.match_substring(self.of_posts.values, "://")

    def find_links(self) -> Occurrences:
        """Return each post's links, except pictures, videos and those that were cut short."""
        tokens = self.of_posts.values
        is_whole = pc.and_not(self._has_link, pc.ends_with(tokens, "…"))
        links = pc.replace_substring(tokens.filter(is_whole), "&amp;", "&")
        links = pc.if_else(pc.match_substring_regex(links, MEDIA), "", links)
        return self._spread(is_whole, _extract(links, WEB_ADDRESS))

    def find_hashtags(self) -> Occurrences:
        has_sign = pc.match_substring(self.of_posts.values, "#")
        tokens = pc.replace_substring_regex(self.of_posts.values.filter(has_sign), WEB_ADDRESS, " ")
        return self._spread(has_sign, _extract(tokens, HASHTAG))

    def fingerprint_posts(self) -> NDArray[np.int64]:
        """Return a number that is equal for copies: posts with the same words, but for mentions and "RT"."""
        tokens = self.of_posts.values
        has_mention = pc.match_substring(tokens, "@")
        bare = pc.replace_substring_regex(tokens.filter(has_mention), r"@[\w.@-]*", " ")
        uses, words = split_words(pc.replace_with_mask(tokens, has_mention, bare))
        numbers = np.random.default_rng(0).integers(1 << 44, size=len(words))
        return self.of_posts.matrix @ (uses @ np.where(pc.equal(words, "rt"), 0, numbers))

    def _spread(self, is_chosen: pa.Array, by_token: pa.ListArray) -> Occurrences:
        """Return which posts have which values, given those of the chosen tokens."""
        found = _index(by_token)
        matrix = self.of_posts.matrix[:, np.flatnonzero(is_chosen)] @ found.matrix
        matrix.data[:] = 1
        return Occurrences(matrix, found.values)


def _index(lists: pa.ListArray) -> Occurrences:
    """Return the distinct values of the lists, and which list has which. Empty strings are left out."""
    values = lists.flatten()
    is_kept = pc.greater(pc.binary_length(values), 0)
    rows = pc.list_parent_indices(lists).filter(is_kept).to_numpy()
    encoded = values.filter(is_kept).dictionary_encode()
    offsets = np.append(0, np.bincount(rows, minlength=len(lists)).cumsum())
    shape = len(lists), len(encoded.dictionary)
    return Occurrences(
        csr_array((np.ones(len(rows), np.int32), encoded.indices.to_numpy(), offsets), shape),
        encoded.dictionary,
    )


def _extract(tokens: pa.Array, pattern: str) -> pa.ListArray:
    """Return each token's matches, with an empty string for each stretch between them."""
    parts = pc.split_pattern(pc.replace_substring_regex(tokens, pattern, f"{MARK}\\0{MARK}"), MARK)
    offsets = parts.offsets.to_numpy()
    places = np.arange(offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))
    is_match = (places % 2 == 1) & (pc.binary_length(parts.values).to_numpy() <= MAX_VALUE_BYTES)
    return type(parts).from_arrays(parts.offsets, pc.if_else(is_match, parts.values, ""))
