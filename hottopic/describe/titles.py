"""A title for each topic: a sentence from its posts that is true of most of them, if there is one."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe import constants
from hottopic.describe.groups import Groups
from hottopic.describe.sampling import Sample
from hottopic.describe.sentences import REPOST_MARK, find_sentences
from hottopic.describe.statements import Statements
from hottopic.describe.tokens import HASHTAG_JOINT, STOP, Tokens, measure_widths, read_tokens
from hottopic.describe.words import GroupWords
from hottopic.matrices.arrays import Flags, Floats
from hottopic.matrices.groups import choose_best, find_best
from hottopic.preprocess.cleaning import UNSPACED
from hottopic.window import Window

# Marks, tags, a dash before a source, a small first letter, and capitals throughout.
_BLEMISH = r"[!！@#\\]| - |^[a-z]|^[^a-zа-я]*[A-ZА-Я]{4}[^a-zа-я]*$"
_PROSE = rf"(?:^| )[^#@ ](?:.* [^#@ ]|\S*[{UNSPACED}])"  # two words or more that are no tags or handles
_HASHTAG = re.compile(r"#(\w+)")


def choose_contenders(
    window: Window, tokens: Tokens, read: Sample, words: GroupWords, groups: Groups
) -> Sample:
    """Return the few posts of each topic whose best sentence, cut roughly, promises most.

    Cutting sentences exactly is too slow to do for all that were read.
    """
    # If a topic is mostly reposts of a post that was not collected, one that names its author stands in.
    is_copied = read.post_shares > constants.MAJORITY
    stands_in = np.zeros_like(is_copied)
    stands_in[is_copied] = pc.match_substring_regex(read.take(is_copied).find_texts(window), REPOST_MARK)
    is_original = window.posts["repost_of"].is_null().to_numpy()[read.posts]
    own = np.flatnonzero(groups.is_titled[read.groups] & (is_original | stands_in))
    if not len(own) or not len(words.groups):
        return read.take(own[:0])
    is_stop = tokens.is_any_of(STOP)
    statements = Statements(tokens, np.append(True, is_stop[:-1]), words)
    scores = (
        statements.gist
        * statements.typicality
        * np.sqrt(statements.neutrality)
        * np.where(statements.can_stand_alone, 1, 0.5)
    )
    scores[statements.find_contradictions(read.post_shares)] = 0
    # What follows any further RT or QT is somebody else's.
    quotations = np.append(0, tokens.is_any_of("RT", "QT").cumsum())
    texts = tokens.texts[is_stop]
    is_own = quotations[1:][is_stop] - quotations[np.searchsorted(tokens.texts, texts)] <= stands_in[texts]
    promise = np.zeros(len(read.posts))
    np.maximum.at(promise, texts, scores * is_own)
    own = own[promise[own] >= constants.MIN_PROMISE]
    quotas = groups.choose_quotas(constants.TITLE_CONTENDERS)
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
    words : those of the sample.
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
    statements = Statements(tokens, np.diff(tokens.texts, prepend=-1) > 0, words)

    # An opinion is true of a topic that is mostly copies of it.
    is_copied = sources.post_shares > constants.MAJORITY
    truth = statements.gist * statements.typicality * np.where(is_copied, 1, statements.neutrality)
    style = _judge_style(pa.array(lines), np.array(is_marked), np.diff(places, prepend=-1) == 0, statements)
    is_true = (truth >= constants.MIN_TRUTH) & (statements.gist >= constants.MIN_GIST)
    fit = np.flatnonzero(is_true & statements.is_general & (style > 0))
    named = np.array([_share_named(names[sources.groups[place]], lines[place]) for place in fit.tolist()])
    scores = (truth * style * appeal[places])[fit] * constants.UNNAMED_FACTOR ** (1 - named)
    best = fit[find_best(sources.groups[fit], scores)]
    best = best[statements.measure_agreement(best, sample) >= constants.MIN_AGREEMENT]

    taken = set(names)
    for place in best.tolist():
        topic, line = sources.groups[place], lines[place]
        if line not in taken or line == names[topic]:
            taken.add(line)
            titles[topic], quoted[topic] = line, int(sources.posts[place])
    return titles, quoted


def _share_named(name: str, line: str) -> float:
    """Return the share of a name's words whose beginning is in the sentence.

    Letters are compared rather than stems, so that a word is also found inside a hashtag or a Chinese clause.
    """
    words, line = name.lower().split(), line.lower()
    return sum(word.strip("#,")[: constants.NAMED_LETTERS] in line for word in words) / len(words)


def _open_hashtags(line: str) -> str:
    return _HASHTAG.sub(lambda tag: HASHTAG_JOINT.sub(" ", tag[1]), line) if "#" in line else line


def _judge_style(lines: pa.Array, is_marked: Flags, is_later: Flags, statements: Statements) -> Floats:
    """Return a factor for the marks of a headline, or 0 for a sentence that cannot be a title.

    Parameters
    ----------
    is_marked : whether the author marked each sentence as a headline.
    is_later : whether it follows another sentence of its post.
    """
    blemishes = pc.count_substring_regex(lines, _BLEMISH).to_numpy() + is_later
    blemishes = blemishes + statements.fillers / 2 + statements.repeats
    widths, (shortest, longest) = measure_widths(lines), constants.IDEAL_TITLE_WIDTHS
    length = np.sqrt(np.minimum(widths / shortest, longest / widths).clip(max=1))
    style = constants.BLEMISH_FACTOR**blemishes * np.where(is_marked, constants.MARKED_FACTOR, length)
    is_question = pc.match_substring_regex(lines, "[?？]")
    is_fit = pc.and_not(pc.match_substring_regex(lines, _PROSE), is_question).to_numpy(False)
    is_fit &= (statements.can_stand_alone | is_marked) & (widths <= constants.MAX_TITLE_WIDTH)
    return np.where(is_fit, style, 0)
