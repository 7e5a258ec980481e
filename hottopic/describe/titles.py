"""A title for each topic: a sentence from its posts that is true of most of them, if there is one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe import constants
from hottopic.describe.cues import Cue
from hottopic.describe.groups import Groups
from hottopic.describe.sampling import Sample
from hottopic.describe.sentences import find_sentences
from hottopic.describe.tokens import BREAK, HASHTAG_JOINT, STOP, Tokens, read_tokens
from hottopic.describe.widths import measure_widths
from hottopic.describe.words import GroupWords
from hottopic.matrices.groups import choose_best, list_rows
from hottopic.preprocess.cleaning import UNSPACED
from hottopic.window import Window

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

# Marks, tags, a dash before a source, a small first letter, and capitals throughout.
_BLEMISH = r"[!！@#\\]| - |^[a-z]|^[^a-zа-я]*[A-ZА-Я]{4}[^a-zа-я]*$"
_PROSE = rf"(?:^| )[^#@ ](?:.* [^#@ ]|\S*[{UNSPACED}])"  # two words or more that are no tags or handles
_HASHTAG = re.compile(r"#(\w+)")


@dataclass(frozen=True)
class _Sentences:
    """Tokens divided into sentences. Each result has an entry per sentence."""

    tokens: Tokens
    is_first: NDArray[np.bool_]  # for each token, whether it opens a sentence
    words: GroupWords

    @cached_property
    def of_token(self) -> Places:
        return self.is_first.cumsum() - 1

    @cached_property
    def has_word(self) -> csr_array:
        is_word = (self.tokens.words >= 0) & ~self.tokens.is_cue(Cue.VAGUE)
        pairs = np.sort(self.of_token[is_word] << 32 | self.tokens.words[is_word])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        count = self.of_token[-1] + 1
        offsets = np.searchsorted(pairs >> 32, np.arange(count + 1))
        return csr_array((np.ones(len(pairs)), pairs & 0xFFFFFFFF, offsets), (count, len(self.words.groups)))

    def add_up(self, values: NDArray) -> Floats:
        """Return each sentence's sum of a value that is given for each token."""
        return np.bincount(self.of_token, values).astype(float)

    @cached_property
    def gist(self) -> Floats:
        """Up to 1, for a sentence that has its topic's heaviest words."""
        gist: Floats = self.has_word @ self.words.gist_shares
        return gist.clip(max=1)

    @cached_property
    def typicality(self) -> Floats:
        """1 for a statement made of widely shared words, and less for each word that few other posts have.

        Such words carry one author's opinion, or one case among many. Names and numbers do so most.
        """
        tokens, is_word = self.tokens, self.tokens.words >= 0
        shortfalls = (1 - np.sqrt(self.words.shares[tokens.words] / constants.WIDE_SHARE)).clip(min=0)
        is_specific = tokens.is_number | tokens.is_capitalised & ~self.is_first
        costs = is_word * shortfalls * np.where(is_specific, constants.SPECIFIC_COST, constants.WORD_COST)
        costs[tokens.is_code & ~is_word] = constants.SPECIFIC_COST
        # "Congratulations" suits a topic of congratulations, and takes a side in any other.
        is_minority = is_word & (self.words.shares[tokens.words] < constants.MIN_AGREEMENT)
        personal = self.add_up(tokens.is_cue(Cue.PERSONAL) * (1 + is_minority)).clip(max=2)
        return np.exp(-self.add_up(costs) - constants.PERSONAL_COST * personal)

    @cached_property
    def is_fit(self) -> NDArray[np.bool_]:
        """Whether a sentence can stand alone: it has enough words, none rude, and does not go on from another."""
        is_token = ~self.tokens.is_any_of(BREAK, STOP)
        is_continuation = self.tokens.is_cue(Cue.CONTINUATION)[self.is_first]
        is_rude = self.add_up(self.tokens.is_cue(Cue.RUDE)) > 0
        return (self.add_up(is_token) >= constants.MIN_TITLE_WORDS) & ~is_continuation & ~is_rude


def choose_contenders(
    window: Window, tokens: Tokens, read: Sample, words: GroupWords, groups: Groups
) -> Sample:
    """Return the few posts of each topic whose best sentence, cut roughly, promises most.

    Cutting sentences exactly is too slow to do for all that were read.
    """
    is_wanted = groups.is_titled[read.groups]
    own = np.flatnonzero(is_wanted & window.posts["repost_of"].is_null().to_numpy()[read.posts])
    if not len(own) or not len(words.groups):
        return read.take(own[:0])
    is_stop = tokens.is_any_of(STOP)
    sentences = _Sentences(tokens, np.append(True, is_stop[:-1]), words)
    scores = sentences.gist * sentences.typicality * np.where(sentences.is_fit, 1, 0.5)
    # What follows RT or QT is somebody else's.
    quotations = np.append(0, tokens.is_any_of("RT", "QT").cumsum())
    texts = tokens.texts[is_stop]
    is_own = quotations[1:][is_stop] == quotations[np.searchsorted(tokens.texts, texts)]
    promise = np.zeros(len(read.posts))
    np.maximum.at(promise, texts, scores * is_own)
    own = own[promise[own] >= constants.MIN_PROMISE]
    quotas = groups.set_quotas(constants.TITLE_CONTENDERS)
    return read.take(own[choose_best(read.groups[own], promise[own], quotas)])


def choose_titles(
    texts: list[str], read: Sample, appeal: Floats, sample: Sample, words: GroupWords, names: list[str]
) -> tuple[list[str], list[int | None]]:
    """Return each topic's title and the post that it quotes. With no sentence to quote, the name serves.

    Parameters
    ----------
    texts : the text of each post of `read`.
    read : the posts to take sentences from.
    appeal : for each post of `read`, a factor on its sentences' scores.
    sample : the posts that a title should be true of.
    names : for each topic.
    """
    titles = names.copy()
    quoted: list[int | None] = [None] * len(names)
    found = [(place, *sentence) for place, text in enumerate(texts) for sentence in find_sentences(text)]
    if not found:
        return titles, quoted
    places, lines, is_marked = (list(column) for column in zip(*found, strict=True))
    sources = read.take(np.array(places))
    tokens = read_tokens(pa.array([_open_hashtags(line) for line in lines]), sources.groups, words)
    sentences = _Sentences(tokens, np.diff(tokens.texts, prepend=-1) > 0, words)

    is_later = np.diff(places, prepend=-1) == 0
    truth = sentences.gist * sentences.typicality
    style = _judge_style(pa.array(lines), np.array(is_marked), is_later, sentences)
    # A sentence that shares only a word or two with its topic is an anecdote, unless it says nothing else.
    shared_words = sentences.has_word @ (words.shares >= constants.WIDE_SHARE / 2)
    is_general = (shared_words >= constants.MIN_SHARED_WORDS) | (sentences.typicality > 0.95)
    fit = np.flatnonzero((truth >= constants.MIN_TRUTH) & is_general & (style > 0))
    best = fit[choose_best(sources.groups[fit], (truth * style * appeal[places])[fit], constants.FINALISTS)]
    agreement = _measure_agreement(sentences.has_word[best], sample, words)
    best = best[sample.discount(agreement, sources.groups[best]) >= constants.MIN_AGREEMENT]

    taken = set(names)
    for place in best.tolist():
        topic, line = sources.groups[place], lines[place]
        if quoted[topic] is None and (line not in taken or line == names[topic]):
            taken.add(line)
            titles[topic], quoted[topic] = line, int(sources.posts[place])
    return titles, quoted


def _open_hashtags(line: str) -> str:
    return _HASHTAG.sub(lambda tag: HASHTAG_JOINT.sub(" ", tag[1]), line) if "#" in line else line


def _judge_style(
    lines: pa.Array, is_marked: NDArray[np.bool_], is_later: NDArray[np.bool_], sentences: _Sentences
) -> Floats:
    """Return a factor for the marks of a headline, or 0 for a sentence that cannot be a title."""
    tokens = sentences.tokens
    is_filler = (tokens.words >= 0) & (sentences.words.weights[tokens.words] < constants.FILLER_WEIGHT)
    blemishes = (
        pc.count_substring_regex(lines, _BLEMISH).to_numpy() + is_later + sentences.add_up(is_filler) / 2
    )
    widths, (shortest, longest) = measure_widths(lines), constants.IDEAL_TITLE_WIDTHS
    length = np.sqrt(np.minimum(widths / shortest, longest / widths).clip(max=1))
    style = constants.BLEMISH_FACTOR**blemishes * np.where(is_marked, constants.MARKED_FACTOR, length)
    is_statement = pc.and_not(
        pc.match_substring_regex(lines, _PROSE),
        pc.match_substring_regex(lines, "[?？]"),
    ).to_numpy(False)
    is_fit = is_statement & (sentences.is_fit | is_marked) & (widths <= constants.MAX_TITLE_WIDTH)
    return np.where(is_fit, style, 0)


def _measure_agreement(has_word: csr_array, sample: Sample, words: GroupWords) -> Floats:
    """Return, for each sentence, the share of its topic's posts that have a fair part of its words."""
    weighted = has_word.copy()
    weighted.data = np.sqrt(words.weights[has_word.indices])
    shared = words.in_posts @ weighted.T.tocsr()
    # No word weighs more than 1, so one word alone is never enough.
    needed = np.maximum(constants.AGREEING_SHARE * (has_word @ np.sqrt(words.weights)), 1.001)
    is_close = shared.data > needed[shared.indices]
    return np.bincount(shared.indices, is_close * sample.weights[list_rows(shared)], has_word.shape[0])
