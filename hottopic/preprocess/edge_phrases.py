"""The phrases with which several of a day's different texts begin or end."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import number_keys
from hottopic.matrices.threads import run_together
from hottopic.preprocess.cleaning import UNSPACED
from hottopic.preprocess.sequences import Sequences
from hottopic.preprocess.words import LINK_MARK

FEWEST_TEXTS = 5  # that must share a phrase
LONGEST_PHRASE = 24  # tokens
_RUN = rf"^[{UNSPACED}]"

Numbers = NDArray[np.intp]


class WordKinds(NamedTuple):
    """Each has an entry per word."""

    sizes: NDArray[np.int32]  # in words: 0 for a link, hashtag or mention, and more for a run of Chinese
    share_words: NDArray[np.int32]
    is_mention: NDArray[np.bool_]
    is_link: NDArray[np.bool_]
    is_quote_mark: NDArray[np.bool_]  # RT or QT. What follows is another's post, so no phrase crosses it.


class Phrases(NamedTuple):
    """The shared phrases of one length at one edge. Each array has an entry per text that has one."""

    length: int  # in tokens
    texts: Numbers
    numbers: Numbers  # the same for the same phrase
    sharers: Numbers  # how many texts have it
    sharers_of_shorter: Numbers  # and how many have it without its innermost token
    innermost: NDArray[np.int32]  # the token that is farthest from the edge
    words: Numbers
    share_words: Numbers
    mentions: Numbers


class Texts:
    """A day's different texts, as stretches of its tokens. A repost has the text that follows "RT @name"."""

    def __init__(self, posts: Sequences) -> None:
        self.tokens, self.kinds = posts.tokens, _describe_words(posts.words)
        first, second = posts.tokens.take(posts.offsets[:-1] + np.array([[0], [1]]), mode="clip")
        is_repost = (posts.lengths > 2) & self.kinds.is_quote_mark[first] & self.kinds.is_mention[second]
        self.start_of_post, ends = posts.offsets[:-1] + 2 * is_repost, posts.offsets[1:].astype(np.intp)
        self.text_of_post, words_before = run_together(
            lambda: _number_stretches(posts.tokens, self.start_of_post, ends),
            lambda: np.append(np.int32(0), self.kinds.sizes[posts.tokens].cumsum(dtype=np.int32)),
            values=len(posts.tokens),
        )
        self.first_posts = np.flatnonzero(np.diff(np.maximum.accumulate(self.text_of_post), prepend=-1))
        self.starts, self.ends = self.start_of_post[self.first_posts], ends[self.first_posts]
        self.words = words_before[self.ends] - words_before[self.starts]

    def __len__(self) -> int:
        return len(self.starts)

    def grow_phrases(self, at_end: bool, groups: Numbers | None = None) -> Iterator[Phrases]:
        """Yield ever longer phrases from one edge. Most texts drop out after two tokens, so it costs little.

        Parameters
        ----------
        at_end : whether to grow from the end of the texts, rather than from their start.
        groups : a number for each text. Only texts of one group share a phrase, and -1 is no group.
        """
        groups = np.zeros(len(self), np.intp) if groups is None else groups.astype(np.intp)
        texts = np.flatnonzero(groups >= 0)
        numbers = groups[texts]
        sharers, tallies = np.bincount(numbers)[numbers], np.zeros((3, len(texts)), np.intp)
        kinds = self.kinds
        for length in range(1, LONGEST_PHRASE + 1):
            starts, ends = self.starts[texts], self.ends[texts]
            token = self.tokens.take(ends - length if at_end else starts + length - 1, mode="clip")
            can_grow = (ends - starts >= length) & ~kinds.is_quote_mark[token]
            numbers = number_keys(np.where(can_grow, numbers << 32 | token, -1))
            counts = np.bincount(numbers)[numbers]
            kept = np.flatnonzero(can_grow & (counts >= FEWEST_TEXTS))
            if not len(kept):
                return
            texts, numbers, token = texts[kept], numbers[kept], token[kept]
            sharers, of_shorter = counts[kept], sharers[kept]
            tallies = tallies[:, kept] + (
                kinds.sizes[token],
                kinds.share_words[token],
                kinds.is_mention[token],
            )
            yield Phrases(length, texts, numbers, sharers, of_shorter, token, *tallies)


def _number_stretches(tokens: NDArray[np.int32], starts: Numbers, ends: Numbers) -> NDArray[np.int32]:
    """Number the distinct stretches of tokens from 0, in order of first appearance."""
    # Each stretch as one string of bytes, over the tokens' own memory. Every second string is a gap.
    offsets = np.column_stack([starts, ends]).ravel() * tokens.itemsize
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(tokens)]
    stretches = pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)[::2]
    numbers: NDArray[np.int32] = stretches.dictionary_encode().indices.to_numpy()
    return numbers


def _describe_words(words: pa.Array) -> WordKinds:
    spaced, unspaced = _read_share_words()
    is_link = pc.equal(words, LINK_MARK).to_numpy(False)
    is_mention = pc.starts_with(words, "@").to_numpy(False)
    sizes = (~(is_link | is_mention | pc.starts_with(words, "#").to_numpy(False))).astype(np.int32)
    share_words = pc.is_in(pc.utf8_ltrim(pc.utf8_lower(words), "#"), spaced).to_numpy(False).astype(np.int32)
    # A run of Chinese or Japanese is not yet cut. It has about a word for every two characters.
    runs = np.flatnonzero(pc.match_substring_regex(words, _RUN).to_numpy(False))
    clipped = pc.utf8_slice_codeunits(words.take(runs), 0, 100)
    sizes[runs] = (pc.utf8_length(clipped).to_numpy() + 1) // 2
    share_words[runs] = pc.count_substring_regex(clipped, unspaced).to_numpy()
    is_quote_mark = pc.is_in(words, pa.array(["RT", "QT"])).to_numpy(False)
    return WordKinds(sizes, share_words, is_mention, is_link, is_quote_mark)


@cache
def _read_share_words() -> tuple[pa.Array, str]:
    """Return them all, and a pattern for those that must be looked for inside a run of letters."""
    words = pa.array((files("hottopic.preprocess") / "share_words.txt").read_text(encoding="utf-8").split())
    return words, "|".join(words.filter(pc.match_substring_regex(words, _RUN)).to_pylist())
