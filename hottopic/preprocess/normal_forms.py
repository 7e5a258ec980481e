"""The words of one language to their terms."""

import re
from collections import defaultdict
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.preprocess.languages import LATIN, Language, drop_accents, read_languages
from hottopic.preprocess.sequences import Days, Sequences
from hottopic.preprocess.stemming import stem_words
from hottopic.preprocess.stretching import STRETCH, unstretch
from hottopic.preprocess.words import LINK_MARK

MAX_WORD_LENGTH = 60
APOSTROPHES = "'’"
_MARKUP = frozenset({"rt", "qt", "mt", "amp", "https", "www", LINK_MARK})
_BORROWED = frozenset({"the", "of", "and"})  # posts in every language quote English titles
_LAUGHTER = frozenset("5" * length for length in range(4, 20))  # five is "ha" in Thai
_HAS_SYMBOL = r"^[^#@].*[.,:/&+#–-]|^.#"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?!\d)")


def make_terms(written: pa.Array, days: Days, times_used: NDArray[np.number], language: Language) -> pa.Array:
    """Return the term of each word, or null for a function word or a scrap.

    Parameters
    ----------
    written : the words as people wrote them. All of a day's are needed, as evidence for each other.
    days : the day of each.
    times_used : how often each was written.
    language : the language of them all.
    """
    bare = pc.utf8_ltrim(written, APOSTROPHES)
    lower = Sequences.from_strings(pc.utf8_lower(bare), days)
    words, word_of_written = lower.words, lower.tokens
    times = np.bincount(word_of_written, times_used, len(words))

    lengths = pc.utf8_length(words).to_numpy()
    is_fit = (lengths >= language.shortest_word) & (lengths <= MAX_WORD_LENGTH)
    is_signed, has_symbol = _match(words, "^[#@]"), _match(words, _HAS_SYMBOL)
    terms = np.full(len(words), None, object)
    signed, symbols = is_fit & is_signed, is_fit & has_symbol
    plain = is_fit & ~is_signed & ~has_symbol
    names = pc.utf8_rtrim(words.filter(signed), "#").to_pylist()
    terms[signed] = list(map(drop_accents, language.fold(names)))
    terms[symbols] = list(map(_drop_symbols, words.filter(symbols).to_pylist()))
    terms[plain] = _make_plain_terms(
        words.filter(plain).to_pylist(), lower.days[plain], times[plain], language
    )

    found = pa.array(terms, pa.string()).take(word_of_written)
    if language.capitals:
        is_name = pc.is_in(written, pa.array(language.capitals.split(), written.type))
        found = pc.replace_with_mask(found, is_name, pc.utf8_lower(written.filter(is_name)).cast(pa.string()))
    return pc.if_else(pc.equal(written, bare), found, None) if language.has_suffix_after_apostrophe else found


def _match(words: pa.Array, pattern: str) -> NDArray[np.bool_]:
    is_found: NDArray[np.bool_] = pc.match_substring_regex(words, pattern).to_numpy(False)
    return is_found


def _drop_symbols(word: str) -> str:
    """Return one term for F-35s and F35, for U.K. and UK, for 171,000 and 171.000, and for 3.5 and 3,5."""
    if not word[0].isdigit():
        return re.sub(r"-|(?<!\d)\.|(?<=\d)s$", "", word)
    if number := _THOUSANDS.match(word):
        word = number[0].replace(number[1], "") + word[number.end() :]
    return word.replace(",", ".").replace("–", "-")


def _make_plain_terms(
    words: list[str], days: Days, times_used: NDArray[np.number], language: Language
) -> list[str | None]:
    words = language.fold([word.replace("’", "'") for word in words])
    borrowed = (other.function_words for other in read_languages(LATIN) if other.code == language.mixed_with)
    stop_words = language.function_words.union(_MARKUP, _BORROWED, _LAUGHTER, *borrowed)
    if stretched := list(compress(range(len(words)), map(STRETCH.search, words))):
        known = stop_words.union(language.stretched.split())
        times: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for day, word, used in zip(days.tolist(), words, times_used.tolist(), strict=True):
            times[day][word] = used
        for place in stretched:
            words[place] = unstretch(words[place], known, times[days[place]])

    is_content = [len(word) >= language.shortest_word and word not in stop_words for word in words]
    if language.stop_word_prefixes:
        prefix = re.compile(f"^(?:{language.stop_word_prefixes})(?=..)")
        is_content = [
            is_kept and prefix.sub("", word) not in stop_words
            for word, is_kept in zip(words, is_content, strict=True)
        ]
    stems = stem_words(list(compress(words, is_content)), days[np.array(is_content, bool)], language)
    terms = iter(stems) if language.keeps_accents else map(drop_accents, stems)
    return [next(terms) or None if is_kept else None for is_kept in is_content]
