"""Posts to terms."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.config.options import Options
from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.languages import LANGUAGES, OWN_SCRIPT, choose_languages, read_stop_words
from hottopic.preprocess.muting import find_muted
from hottopic.preprocess.stemmers import find_stemmer
from hottopic.preprocess.terms import Terms
from hottopic.preprocess.words import count_words

MAX_WORD_LENGTH = 60
_MARKUP = frozenset({"rt", "qt", "mt", "amp", "http", "https"})
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def extract_terms(posts: pa.Table, options: Options) -> Terms:
    """Return each post's terms. A muted post has none."""
    texts = normalize_texts(posts["text"])
    is_muted = find_muted(posts, options)
    if is_muted.any():
        texts = pc.if_else(is_muted, "", texts)
    counts, written = count_words(texts)
    words = pc.utf8_lower(written)
    languages = choose_languages(counts, words)

    # A use is a written word in a post of one language.
    keys = np.repeat(languages, np.diff(counts.indptr)) * len(words) + counts.indices
    times_used = np.bincount(keys, counts.data, minlength=len(LANGUAGES) * len(words))
    uses = np.flatnonzero(times_used)
    language_of_use, word_of_use = np.divmod(uses, max(len(words), 1))
    unwanted = _list_unwanted(options)
    terms = pa.concat_arrays(
        [
            _make_terms(words.take(word_of_use[language_of_use == place]), code, unwanted)
            for place, code in enumerate(LANGUAGES)
        ]
    )
    vocabulary = terms.drop_null().unique().sort()
    term_of_use = pc.index_in(terms, vocabulary).fill_null(-1).to_numpy()

    term_of_key = np.empty(len(times_used), np.int32)
    term_of_key[uses] = term_of_use
    spellings = _choose_spellings(written.take(word_of_use), term_of_use, times_used[uses])
    return Terms(_move_counts(counts, term_of_key[keys], len(vocabulary)), vocabulary, spellings)


def _list_unwanted(options: Options) -> frozenset[str]:
    """Return the user's stop words, each also as a hashtag, and the parts of a phrase or a hashtag."""
    written = normalize_texts(pa.chunked_array([options.stop_words], pa.string()))
    words = pc.utf8_lower(count_words(written)[1]).to_pylist()
    tags = [f"#{word}" for word in (*words, *pc.utf8_lower(written).to_pylist())]
    return frozenset({*words, *tags})


def _make_terms(words: pa.Array, language: str, unwanted: frozenset[str]) -> pa.Array:
    """Return the term for each lower-case word, or null."""
    if not len(words):
        return pa.array([], pa.string())
    stem = find_stemmer(language)
    stop_words = _MARKUP.union(*map(read_stop_words, (language, *OWN_SCRIPT)))

    def make_term(word: str) -> str | None:
        if len(word) > MAX_WORD_LENGTH:
            return None
        if word.startswith(("#", "@")):
            return _drop_accents(word.rstrip("#"))
        if len(word) > 3 and _STRETCHED.search(word):
            word = _STRETCHED.sub(r"\1", word)
        if word in stop_words or (len(word) < 2 and not _is_word_alone(word)):
            return None
        return _drop_accents(stem(word) if len(word) > 3 else word)

    dropped = {make_term(word) for word in unwanted}
    encoded = words.dictionary_encode()
    terms = [None if term in dropped else term for term in map(make_term, encoded.dictionary.to_pylist())]
    return pa.array(terms, pa.string()).take(encoded.indices)


def _is_word_alone(character: str) -> bool:
    """A Chinese or Korean character can be a word, and a letter or a digit cannot."""
    return character >= "\u3400"


def _drop_accents(term: str) -> str:
    """People leave accents out, so a term has none."""
    if term.isascii():
        return term
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFD", term)))


def _choose_spellings(written: pa.Array, terms: NDArray[np.int32], times: NDArray[np.number]) -> pa.Array:
    """Return the most used spelling of each term; a mention has none, since it is not to be shown."""
    order = np.lexsort((-times, terms))
    best = order[np.flatnonzero(np.diff(terms[order], prepend=-1))]
    spellings = written.take(best).cast(pa.string())
    return pc.if_else(pc.starts_with(spellings, "@"), "", spellings)


def _move_counts(counts: csr_array, columns: NDArray[np.int32], width: int) -> csr_array:
    """Move each stored count to its new column, or drop it where that is -1."""
    is_kept = columns >= 0
    offsets = np.concatenate([[0], np.cumsum(is_kept)])[counts.indptr].astype(np.int32)
    moved = csr_array((counts.data[is_kept], columns[is_kept], offsets), (counts.shape[0], width))
    moved.sum_duplicates()
    return moved
