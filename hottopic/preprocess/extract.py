"""Posts to terms. docs/languages.md follows the steps with examples."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.config.options import Options
from hottopic.preprocess.boilerplate import drop_boilerplate
from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.identifying import identify_languages
from hottopic.preprocess.languages import Language, drop_accents
from hottopic.preprocess.muting import find_muted
from hottopic.preprocess.normal_forms import APOSTROPHES, make_terms
from hottopic.preprocess.segmenters import segment
from hottopic.preprocess.sequences import Sequences
from hottopic.preprocess.stuffing import drop_stuffing
from hottopic.preprocess.syllables import add_syllable_pairs
from hottopic.preprocess.terms import Terms
from hottopic.preprocess.words import open_hashtags, split_words

SHOUTED_WEIGHT = 0.6  # of a spelling in capitals, so that "NASA" is shown and "FLOOD" seldom is
_TERM = pa.struct([("term", pa.string()), ("spelling", pa.string())])


def extract_terms(posts: pa.Table, options: Options) -> Terms:
    """Return each post's terms. A muted or adult post has none.

    Parameters
    ----------
    posts : a day's posts, of which `text`, `author`, `handle` and `restriction` are read.
    options : of which `stop_words`, `muted_words`, `muted_authors` and `adult_posts` are read.
    """
    texts = posts["text"]
    is_muted = find_muted(posts, options)
    if is_muted.any():
        texts = pc.if_else(is_muted, "", texts)
    words = open_hashtags(drop_stuffing(drop_boilerplate(split_words(texts), texts, posts["author"])))
    words, languages = identify_languages(words)

    unwanted = _list_unwanted(options)
    times_used = words.count_words()
    analysed = [_analyse(words.words[part], times_used[part], each, unwanted) for each, part in languages]
    found = pa.concat_arrays(analysed) if analysed else pa.array([], pa.list_(_TERM))
    stems, spellings = found.values.flatten()
    vocabulary = stems.unique().sort()
    columns = pc.index_in(stems, vocabulary).to_numpy()
    of_word = Sequences(found.offsets.to_numpy(), columns, vocabulary)

    counts = words.expand(of_word).to_matrix()
    counts.sum_duplicates()
    spellings = _choose_spellings(spellings, columns, times_used.repeat(of_word.lengths))
    terms = Terms(counts, vocabulary, spellings)

    is_syllable = np.zeros(len(of_word), bool)
    for language, part in languages:
        is_syllable[part] = language.spaces_syllables and pc.utf8_is_alpha(words.words[part]).to_numpy(False)
    is_syllable &= of_word.lengths > 0
    if is_syllable.any():
        term_of_word = np.where(is_syllable, columns.take(of_word.offsets[:-1], mode="clip"), -1)
        return add_syllable_pairs(terms, words, term_of_word)
    return terms


def _analyse(
    written: pa.Array, times_used: NDArray[np.intp], language: Language, unwanted: pa.Array
) -> pa.Array:
    """Return a list of _TERM for each written word of a language. Unwanted terms are left out."""
    # The unwanted words are analysed along with the day's, so that they get the same stems.
    parts = segment(pa.concat_arrays([written, unwanted]), language)
    times = np.append(times_used, np.zeros(len(unwanted))).repeat(parts.lengths)
    terms = make_terms(parts.words, np.bincount(parts.tokens, times, len(parts.words)), language)
    end = parts.offsets[len(written)]
    is_kept = pc.and_not(terms.is_valid(), pc.is_in(terms, terms.take(parts.tokens[end:])))
    if len(unwanted):
        is_kept = pc.and_not(is_kept, _is_handle_of(terms, unwanted))
    kept = parts.filter(is_kept.to_numpy(False)[parts.tokens])
    spellings = pc.utf8_ltrim(parts.words, APOSTROPHES).cast(pa.string())
    pairs = pa.StructArray.from_arrays([terms, spellings], fields=list(_TERM)).take(kept.tokens)
    return pa.ListArray.from_arrays(kept.offsets[: len(written) + 1], pairs)


def _list_unwanted(options: Options) -> pa.Array:
    """Return the user's stop words, each also as a hashtag, and the parts of a phrase or a hashtag."""
    written = normalize_texts(pa.chunked_array([options.stop_words], pa.string()))
    if not len(written):
        return written
    words = open_hashtags(split_words(pa.chunked_array([written]))).to_lists().flatten().to_pylist()
    joined = ["".join(phrase.split()) for phrase in written.to_pylist()]
    tags = [f"#{word}" for word in words + joined if not word.startswith(("#", "@"))]
    return pa.array(words + tags, written.type)


def _is_handle_of(terms: pa.Array, unwanted: pa.Array) -> pa.Array:
    """Tell which terms are @name, @name.bsky.social or @name@server for an unwanted word or hashtag."""
    names = [drop_accents("@" + word.strip("#@").lower()) for word in unwanted.to_pylist()]
    return pc.is_in(pc.replace_substring_regex(terms, "^(@[^.@]+).*", r"\1"), pa.array(names))


def _choose_spellings(written: pa.Array, terms: NDArray[np.int32], times: NDArray[np.intp]) -> pa.Array:
    """Return the most used spelling of each term. A mention has none, since it is not to be shown."""
    # One spelling may come from several languages, or from many runs of Chinese.
    encoded = written.dictionary_encode()
    pairs, pair = np.unique(terms.astype(np.int64) << 32 | encoded.indices.to_numpy(), return_inverse=True)
    is_shouted = pc.utf8_is_upper(written).to_numpy(False)
    order = np.lexsort((-np.bincount(pair, np.where(is_shouted, SHOUTED_WEIGHT, 1) * times), pairs >> 32))
    best = pairs[order[np.flatnonzero(np.diff(pairs[order] >> 32, prepend=-1))]]
    spellings = encoded.dictionary.take(best & 0xFFFFFFFF)
    return pc.if_else(pc.starts_with(spellings, "@"), "", spellings)
