"""Japanese words, by MeCab with the IPA dictionary."""

import re
from collections.abc import Iterator
from functools import cache

import ipadic
import numpy as np
from fugashi import GenericTagger

from hottopic.preprocess.languages import Language
from hottopic.preprocess.sequences import Days, Sequences

# The dictionary's parts of speech. Nouns: common, proper, verbal, adjectival, and the stem of a negative.
_NOUNS = ("名詞,一般", "名詞,固有名詞", "名詞,サ変接続", "名詞,形容動詞語幹", "名詞,ナイ形容詞語幹")
_NOUN_SUFFIXES = ("名詞,接尾,一般", "名詞,接尾,地域")
_INFLECTED = ("動詞,自立", "形容詞,自立")  # verbs and adjectives that are not auxiliary
_BASE_FORM = 6  # its place among a word's features

# The dictionary cuts a name that it lacks into single kanji, or into short pieces of katakana.
_BROKEN_NAME = re.compile("[一-鿿] [一-鿿]|[ァ-ー]{1,2} [ァ-ー]+|[ァ-ー]+ [ァ-ー]{1,2}")
# Slang and dialect leave scraps of kana that the dictionary takes for rare words.
_SCRAP = re.compile("[ぁ-ゖー]{1,2}|[ァ-ー]|[ぁぃぅぇぉっゃゅょんァィゥェォッャュョンー].*|[ぁ-ゖー]*[っー]")
# Where it loses its way in hiragana, it takes all the rest for one unknown noun.
_CHATTER = re.compile("[ぁ-ゖ]{7,}")


def find_words(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return the nouns of each run, and its verbs and adjectives in their dictionary form."""
    words = Sequences.from_rows([word for _, word in row if word] for row in _analyse(runs))
    is_kept = np.array([not _SCRAP.fullmatch(word) for word in words.words.to_pylist()], bool)
    return words.filter(is_kept[words.tokens])


def cut(runs: list[str], days: Days, language: Language) -> Sequences:
    """Return all the words of each run, as they were written."""
    return Sequences.from_rows([written for written, _ in row] for row in _analyse(runs))


def _analyse(runs: list[str]) -> Iterator[list[tuple[str, str]]]:
    """Yield each run's words as written, each with its dictionary form, or with "" if it is not content."""
    tagger = GenericTagger(ipadic.MECAB_ARGS)
    is_broken_name = cache(_BROKEN_NAME.fullmatch)
    for run in runs:
        row: list[tuple[str, str]] = []
        last_noun = ""
        for node in tagger(run):
            written, features = node.surface, node.feature_raw
            is_noun = features.startswith(_NOUNS) and not (node.is_unk and _CHATTER.fullmatch(written))
            may_continue = last_noun and (is_noun or features.startswith(_NOUN_SUFFIXES))
            if may_continue and is_broken_name(f"{last_noun} {written}"):
                row[-1] = (row[-1][0] + written,) * 2
            elif features.startswith(_INFLECTED):
                row.append((written, features.split(",")[_BASE_FORM]))
            else:
                row.append((written, written if is_noun else ""))
            last_noun = written if is_noun else ""
        yield row
