"""Wording that an app or an account puts around many different posts.

Such wording stands at the start or the end of a post. So does a headline that people repost with a comment,
and that is content. A repeated phrase is therefore dropped only with one more sign of what it is:

- frame: the same opening and the same ending stand around different middles;
- trailer: it follows the post's link;
- signature: an account ends most of its posts with it;
- share wording: it is rich in words such as "via", "download" and "app" (share_words.txt).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.preprocess.cleaning import UNSPACED
from hottopic.preprocess.sequences import Sequences, list_places
from hottopic.preprocess.words import LINK_MARK

FEWEST_POSTS = 5  # with different texts, that must share a phrase
LONGEST_PHRASE = 24  # tokens
OWN_WORDS = 2  # that a post must have besides the phrase
BARE_SHARE = 0.1  # a phrase that more of its posts have alone is a message, not wording around one
FRAME_WORDS = 5  # in the opening and the ending together
VARIETY = 0.75  # the share of a frame's middles that must begin differently, and end differently
VARIED_ENOUGH = 15  # different words
TRAILER_WORDS = SIGNATURE_WORDS = 3
WORDS_PER_SHARE_WORD = 4  # at most, in share wording
MOST = 0.5

_RUN = rf"^[{UNSPACED}]"
Numbers = NDArray[np.intp]


def drop_boilerplate(posts: Sequences, authors: pa.ChunkedArray) -> Sequences:
    """Drop from each post the opening and the ending that are an app's or an account's fixed wording."""
    if np.count_nonzero(posts.lengths) < FEWEST_POSTS:
        return posts
    kinds = _describe_words(posts.words)
    # A repost has the wording of its original after "RT @name".
    lead = np.append(posts.tokens, [0, 0])[posts.offsets[:-1, None] + [0, 1]]
    is_repost = (posts.lengths > 2) & kinds.is_quote_mark[lead[:, 0]] & kinds.is_mention[lead[:, 1]]
    starts, ends = posts.offsets[:-1] + 2 * is_repost, posts.offsets[1:].astype(np.intp)

    originals, original_of_post = _find_originals(posts.tokens, starts, ends)
    sizes = np.append(0, kinds.sizes[posts.tokens].cumsum(dtype=np.int32))
    texts = _Texts(
        posts.tokens, starts[originals], ends[originals], (sizes[ends] - sizes[starts])[originals], kinds
    )
    accounts = authors.take(originals).combine_chunks().dictionary_encode().indices.fill_null(-1).to_numpy()
    opening, ending = (lengths[original_of_post] for lengths in _measure_boilerplate(texts, accounts))

    is_kept = np.ones(len(posts.tokens), bool)
    is_kept[list_places(starts, opening)] = is_kept[list_places(ends - ending, ending)] = False
    return posts.filter(is_kept)


class _Kinds(NamedTuple):
    """Each has an entry per word."""

    sizes: NDArray[np.int16]  # in words: 0 for a link, hashtag or mention, and more for a run of Chinese
    share_words: NDArray[np.int16]
    is_mention: NDArray[np.bool_]
    is_link: NDArray[np.bool_]
    is_quote_mark: NDArray[np.bool_]  # RT or QT: what follows is another's post, which is content


@dataclass(frozen=True)
class _Texts:
    """A day's different texts, as stretches of its tokens."""

    tokens: NDArray[np.int32]
    starts: Numbers
    ends: Numbers
    sizes: Numbers
    kinds: _Kinds


class _Phrases(NamedTuple):
    """The phrases of one length that stand at one edge of several texts. Each array has an entry per text."""

    length: int  # in tokens
    texts: Numbers
    numbers: Numbers  # the same for the same phrase
    is_wording: NDArray[np.bool_]  # its texts nearly all say something else too
    is_fixed: NDArray[np.bool_]  # most texts that have the shorter phrase go on to this one
    sharers: Numbers  # how many texts have it
    words: Numbers
    share_words: Numbers
    mentions: Numbers
    inner: NDArray[np.int32]  # its token that is farthest from the edge


def _measure_boilerplate(texts: _Texts, accounts: Numbers) -> tuple[Numbers, Numbers]:
    """Return how many tokens to drop at the start and at the end of each text."""
    everybody = np.zeros(len(accounts), np.intp)
    dropped = np.zeros((2, len(accounts)), np.intp)
    longest = np.zeros((2, 3, len(accounts)), np.intp)  # the fixed wording's length, words and number
    for side, is_ending in enumerate((False, True)):
        for phrases in _grow_phrases(texts, everybody, is_ending):
            is_fixed = phrases.is_wording & phrases.is_fixed & (phrases.words + phrases.mentions > 0)
            chosen = phrases.texts[is_fixed]
            longest[side, 0, chosen] = phrases.length
            longest[side, 1, chosen] = (phrases.words + phrases.mentions)[is_fixed]
            longest[side, 2, chosen] = phrases.numbers[is_fixed] * (LONGEST_PHRASE + 1) + phrases.length

            # "via @name" is share wording, and "@name" alone is not.
            signs = phrases.share_words + np.minimum(phrases.share_words, phrases.mentions)
            is_dropped = (
                is_fixed & (signs >= 2) & (phrases.words <= WORDS_PER_SHARE_WORD * phrases.share_words)
            )
            if is_ending:
                is_after_link = texts.kinds.is_link[phrases.inner]
                is_dropped |= is_fixed & is_after_link & (phrases.words >= TRAILER_WORDS)
            dropped[side, phrases.texts[is_dropped]] = phrases.length

    framed = _find_framed(texts, longest)
    dropped[:, framed] = np.maximum(dropped[:, framed], longest[:, 0, framed])

    texts_of_account = np.bincount(accounts + 1)[accounts + 1]
    for phrases in _grow_phrases(texts, np.where(texts_of_account >= FEWEST_POSTS, accounts, -1), True):
        is_habit = phrases.is_wording & (phrases.sharers >= MOST * texts_of_account[phrases.texts])
        signed = phrases.texts[is_habit & ((phrases.words >= SIGNATURE_WORDS) | (phrases.mentions > 0))]
        dropped[1, signed] = np.maximum(dropped[1, signed], phrases.length)
    return dropped[0], dropped[1]


def _grow_phrases(texts: _Texts, groups: Numbers, is_ending: bool) -> Iterator[_Phrases]:
    """Yield ever longer phrases from one edge, while FEWEST_POSTS texts of a group share them.

    A text whose group is -1 is left out. Most texts drop out after two tokens, so the cost is small.
    """
    alive = np.flatnonzero(groups >= 0)
    numbers, sharers = groups[alive].astype(np.intp), np.zeros(len(alive), np.intp)
    tallies = np.zeros((3, len(alive)), np.intp)
    kinds = texts.kinds
    for length in range(1, LONGEST_PHRASE + 1):
        starts, ends = texts.starts[alive], texts.ends[alive]
        is_long = ends - starts >= length
        inner = texts.tokens.take(ends - length if is_ending else starts + length - 1, mode="clip")
        numbers = _number(np.where(is_long, numbers << 32 | inner, -1))
        counts = np.bincount(numbers)[numbers]
        kept = np.flatnonzero(is_long & (counts >= FEWEST_POSTS) & ~kinds.is_quote_mark[inner])
        if not len(kept):
            return
        # The first two words of any phrase are shared with all kinds of texts.
        is_fixed = ((counts >= MOST * sharers) | (tallies[0] < 2))[kept]
        alive, numbers, sharers, inner = alive[kept], numbers[kept], counts[kept], inner[kept]
        tallies = tallies[:, kept] + (kinds.sizes[inner], kinds.share_words[inner], kinds.is_mention[inner])
        bare = np.bincount(numbers, texts.sizes[alive] - tallies[0] < OWN_WORDS)[numbers]
        is_wording = bare <= BARE_SHARE * sharers
        yield _Phrases(
            length, alive, numbers, is_wording, is_fixed, sharers, tallies[0], tallies[1], tallies[2], inner
        )


def _find_framed(texts: _Texts, longest: Numbers) -> Numbers:
    """Return the texts whose fixed opening and ending go together, around middles that differ."""
    lengths, words, phrases = longest.transpose(1, 0, 2)
    has_middle = (texts.sizes - words.sum(axis=0) >= OWN_WORDS) & (
        texts.ends - texts.starts > lengths.sum(axis=0)
    )
    chosen = np.flatnonzero((lengths.min(axis=0) > 0) & (words.sum(axis=0) >= FRAME_WORDS) & has_middle)
    frames = _number(phrases[0, chosen] << 32 | phrases[1, chosen])
    sharers = np.bincount(frames)[frames]
    rarer_side = np.min([np.bincount(side)[side] for side in map(_number, phrases)], axis=0)[chosen]
    is_frame = (sharers >= FEWEST_POSTS) & (sharers >= MOST * rarer_side)
    for places in (texts.starts + lengths[0], texts.ends - lengths[1] - 1):
        different = np.bincount(np.unique(frames << 32 | texts.tokens[places[chosen]]) >> 32)[frames]
        is_frame &= different >= np.minimum(VARIETY * sharers, VARIED_ENOUGH)
    return chosen[is_frame]


def _describe_words(words: pa.Array) -> _Kinds:
    spaced, unspaced = _read_share_words()
    is_link = pc.equal(words, LINK_MARK).to_numpy(False)
    is_mention = pc.starts_with(words, "@").to_numpy(False)
    sizes = (~(is_link | is_mention | pc.starts_with(words, "#").to_numpy(False))).astype(np.int16)
    share_words = pc.is_in(pc.utf8_lower(words), spaced).to_numpy(False).astype(np.int16)
    runs = np.flatnonzero(pc.match_substring_regex(words, _RUN).to_numpy(False))
    if len(runs):
        sizes[runs] = (pc.utf8_length(words.take(runs)).to_numpy().clip(max=100) + 1) // 2
        share_words[runs] = pc.count_substring_regex(words.take(runs), unspaced).to_numpy().clip(max=100)
    is_quote_mark = pc.is_in(words, pa.array(["RT", "QT"])).to_numpy(False)
    return _Kinds(sizes, share_words, is_mention, is_link, is_quote_mark)


@cache
def _read_share_words() -> tuple[pa.Array, str]:
    """Return them all, and a pattern for those that must be looked for inside a run of letters."""
    words = pa.array((files("hottopic.preprocess") / "share_words.txt").read_text(encoding="utf-8").split())
    return words, "|".join(words.filter(pc.match_substring_regex(words, _RUN)).to_pylist())


def _find_originals(tokens: NDArray[np.int32], starts: Numbers, ends: Numbers) -> tuple[Numbers, Numbers]:
    """Return the first post with each text, and for each post the place of its text among those."""
    # Each text as one string of bytes, over the tokens' own memory. Every second string is a gap.
    offsets = np.column_stack([starts, ends]).ravel() * tokens.itemsize
    strings = pa.Array.from_buffers(
        pa.large_binary(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(tokens)]
    )
    numbers = strings.take(np.arange(0, len(offsets), 2)).dictionary_encode().indices.to_numpy()
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1)), numbers


def _number(keys: Numbers) -> Numbers:
    """Number the distinct keys from 0. Arrow's hashing is faster than NumPy's sorting."""
    numbers: Numbers = pa.array(keys).dictionary_encode().indices.to_numpy().astype(np.intp)
    return numbers
