"""The one rule for finding a user's words and phrases in posts. Mutes and the crawlers' keywords share it.

- Case, HTML entities, curly apostrophes and Unicode's variants of a letter make no difference.
- A word does not match inside a longer one: "art" is not in "party".
- Chinese, Japanese, Thai and Korean match anywhere, since no space marks the end of their words.
  One Korean syllable would then match nearly every post, so it must stand alone or before a particle.
- A phrase also matches as a hashtag: "heat wave" is in "#HeatWave".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray

from hottopic.preprocess.cleaning import UNSPACED, normalize_text

PHRASES_PER_PATTERN = 500  # RE2 limits a pattern's size
# Every pattern here means the same to RE2, which Arrow uses, and to the `regex` package.
_JOINING = rf"{UNSPACED}\p{{Hangul}}"
_EDGE = rf"[\pP\pS\pZ\pC{_JOINING}]"
_SPACE = r"[\s\pZ]"
_KOREAN_PARTICLE = "(?:[이가은는을를의에도만과와로]|에서|으로|까지|부터)?"


def fold(text: str) -> str:
    """Return the form in which texts and phrases are compared."""
    if text.isascii() and "&" not in text:
        return text.lower()
    # Turkish has a dotted and a dotless I, and capitals do not show which of them an I is.
    return normalize_text(text).casefold().replace("’", "'").replace("i\u0307", "i").replace("ı", "i")


class WholeWords:
    """Words and phrases to look for. Blank ones are ignored, and with none left nothing matches."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = [words for phrase in phrases if (words := fold(phrase).split())]

    def occur_in(self, text: str) -> bool:
        """Tell whether a text, as it was posted, holds any of the phrases."""
        text = fold(text)
        return bool(self._first_words.search(text)) and any(each.search(text) for each in self._compiled)

    def occur_in_each(self, texts: pa.Array | pa.ChunkedArray) -> NDArray[np.bool_]:
        """Tell the same for each text of a column. A null text holds nothing."""
        is_found = np.zeros(len(texts), bool)
        if self._phrases:
            folded = pa.array([fold(text or "") for text in texts.to_pylist()], pa.large_string())
            for pattern in self._patterns:
                is_found |= pc.match_substring_regex(folded, pattern).to_numpy(False)
        return is_found

    @cached_property
    def _first_words(self) -> re.Pattern[str]:
        """A search for plain strings, which rules out most texts many times faster than the full patterns."""
        return re.compile("|".join(re.escape(words[0]) for words in self._phrases))

    @cached_property
    def _compiled(self) -> list[regex.Pattern[str]]:
        return [regex.compile(pattern) for pattern in self._patterns]

    @cached_property
    def _patterns(self) -> list[str]:
        """Phrases with the same kinds of edges share a pattern, because an edge is large when compiled."""
        by_edges = defaultdict(list)
        for words in self._phrases:
            for before, phrase, after in _list_forms(words):
                by_edges[before, after].append(phrase)
        return [
            f"{before}(?:{'|'.join(phrases[start : start + PHRASES_PER_PATTERN])}){after}"
            for (before, after), phrases in by_edges.items()
            for start in range(0, len(phrases), PHRASES_PER_PATTERN)
        ]


def _list_forms(words: list[str]) -> Iterator[tuple[str, str, str]]:
    """Yield the ways to write a phrase, each as patterns for what precedes it, itself and what follows."""
    joined = "".join(words)
    if regex.fullmatch(r"\p{Hangul}", joined):
        yield r"(?:^|\P{Hangul})", joined, rf"{_KOREAN_PARTICLE}(?:$|\P{{Hangul}})"
        return
    before = "" if regex.match(_EDGE, joined[0]) else f"(?:^|{_EDGE})"
    after = "" if regex.match(_EDGE, joined[-1]) else f"(?:$|{_EDGE})"
    space = _SPACE + ("*" if regex.search(f"[{_JOINING}]", joined) else "+")
    yield before, space.join(map(re.escape, words)), after
    if len(words) > 1:
        yield "#", "_?".join(map(re.escape, words)), after
