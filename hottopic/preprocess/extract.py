"""Posts to terms. docs/languages.md follows the steps with examples."""

from collections.abc import Generator, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.config.options import Options
from hottopic.matrices.groups import list_distinct
from hottopic.matrices.string_columns import to_mask
from hottopic.posts import batch_by_posts
from hottopic.preprocess.boilerplate import drop_boilerplate
from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.counting import TERM, count_terms
from hottopic.preprocess.identifying import identify_languages
from hottopic.preprocess.languages import Language, drop_accents
from hottopic.preprocess.muting import find_muted
from hottopic.preprocess.normal_forms import APOSTROPHES, make_terms
from hottopic.preprocess.segmenters import segment
from hottopic.preprocess.sequences import Days, Sequences
from hottopic.preprocess.stuffing import drop_stuffing
from hottopic.preprocess.terms import Terms
from hottopic.preprocess.words import open_hashtags, split_words

POSTS_TOGETHER = 10_000  # the most of several days that are handled at once
_COLUMNS_READ = ["text", "author", "handle", "restriction"]


def extract_terms(posts: pa.Table, options: Options) -> Terms:
    """Return each post's terms. A muted or adult post has none.

    Parameters
    ----------
    posts : a day's posts, of which `text`, `author`, `handle` and `restriction` are read.
    options : of which `stop_words`, `muted_words`, `muted_authors` and `adult_posts` are read.
    """
    [terms] = _extract_together([posts], options)
    return terms


def extract_terms_by_day(days: Iterable[pa.Table], options: Options) -> Generator[Terms, None, None]:
    """Yield what `extract_terms` gives for each day's posts. Small days share the fixed cost of a call."""
    for together in batch_by_posts(days, len, POSTS_TOGETHER):
        yield from _extract_together(together, options)


def _extract_together(tables: list[pa.Table], options: Options) -> list[Terms]:
    posts = pa.concat_tables([table.select(_COLUMNS_READ) for table in tables])
    posts = posts.combine_chunks() if len(tables) > 1 else posts
    sizes = list(map(len, tables))
    days = np.arange(len(tables), dtype=np.int32).repeat(sizes)
    texts = posts["text"]
    is_muted = find_muted(posts, options)
    if is_muted.any():
        texts = pc.if_else(is_muted, "", texts)
    words = drop_boilerplate(split_words(texts).part_days(days), days, texts, posts["author"])
    words, languages = identify_languages(open_hashtags(drop_stuffing(words)), days)

    unwanted = _list_unwanted(options)
    times_used = words.count_words()
    analysed = [
        _analyse(words.words[part], words.days[part], times_used[part], language, unwanted)
        for language, part in languages
    ]
    found = pa.concat_arrays(analysed) if analysed else pa.array([], pa.list_(TERM))
    return count_terms(words, found, times_used, _find_syllables(words, languages), sizes)


def _analyse(
    written: pa.Array, days: Days, times_used: NDArray[np.intp], language: Language, unwanted: pa.Array
) -> pa.Array:
    """Return a list of TERM for each written word of a language. Unwanted terms are left out."""
    # The unwanted words are analysed along with each day's, so that they get the same stems.
    present = list_distinct(days)
    parts = segment(
        pa.concat_arrays([written, *[unwanted] * len(present)]),
        np.append(days, present.repeat(len(unwanted))),
        language,
    )
    end = parts.offsets[len(written)]
    times = np.bincount(
        parts.tokens[:end], times_used.repeat(parts.lengths[: len(written)]), len(parts.words)
    )
    terms = make_terms(parts.words, parts.days, times, language)
    is_kept = terms.is_valid().to_numpy(False)
    if len(unwanted):
        numbers = Sequences.from_strings(terms.fill_null(""), parts.days).tokens
        is_kept &= ~np.isin(numbers, numbers[parts.tokens[end:]]) & ~_is_handle_of(terms, unwanted)
    kept = parts.filter(is_kept[parts.tokens])
    spellings = pc.utf8_ltrim(parts.words, APOSTROPHES).cast(pa.string())
    pairs = pa.StructArray.from_arrays([terms, spellings], fields=list(TERM)).take(kept.tokens)
    return pa.ListArray.from_arrays(kept.offsets[: len(written) + 1], pairs)


def _find_syllables(words: Sequences, languages: list[tuple[Language, slice]]) -> NDArray[np.bool_]:
    is_syllable = np.zeros(len(words.words), bool)
    for language, part in languages:
        is_syllable[part] = language.spaces_syllables and pc.utf8_is_alpha(words.words[part]).to_numpy(False)
    return is_syllable


def _list_unwanted(options: Options) -> pa.Array:
    """Return the user's stop words, each also as a hashtag, and the parts of a phrase or a hashtag."""
    written = normalize_texts(pa.chunked_array([options.stop_words], pa.string()))
    if not len(written):
        return written
    words = open_hashtags(split_words(pa.chunked_array([written]))).to_lists().flatten().to_pylist()
    joined = ["".join(phrase.split()) for phrase in written.to_pylist()]
    tags = [f"#{word}" for word in words + joined if not word.startswith(("#", "@"))]
    return pa.array(words + tags, written.type)


def _is_handle_of(terms: pa.Array, unwanted: pa.Array) -> NDArray[np.bool_]:
    """Tell which terms are @name, @name.bsky.social or @name@server for an unwanted word or hashtag."""
    names = [drop_accents("@" + word.strip("#@").lower()) for word in unwanted.to_pylist()]
    return to_mask(pc.is_in(pc.replace_substring_regex(terms, "^(@[^.@]+).*", r"\1"), pa.array(names)))
