"""What is known of each language. It is all data: a TOML file for each, in a folder named after its script.

The folder's name is the script's name in Unicode, and the file's name is the language's ISO 639 code.
A script's files are read only when a post has a word in that script.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from hottopic.preprocess.cleaning import normalize_text

_FOLDER = Path(__file__).parent
LATIN = "latin"  # also stands for numbers, and for any script that has no folder
SCRIPTS = (LATIN, *sorted({file.parent.name for file in _FOLDER.glob("*/*.toml")} - {LATIN}))
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_STROKED = str.maketrans("łøđı", "lodi")  # Unicode does not count these as letters with an accent


@dataclass(frozen=True, eq=False)
class Language:
    """The fields of a language's file. A list of words is one string, with white space between the words."""

    code: str
    name: str
    stop_words: str  # function words only: they are dropped, and they show which language a post is in
    mixed_with: str = ""  # the code of a Latin-script language whose function words are dropped as well
    also_coded: str = ""  # other ISO 639 codes that this file serves

    # For telling it from the other languages of its script.
    precedence: int = 99  # of two languages that fit a post equally well, the lower number is chosen
    letters: str = ""  # the inside of a character class: letters that few of the others have
    letter_votes: int = 1  # how many function words one of those letters is worth
    lookalikes: str = ""  # its common words that are function words of the others, and so prove little

    # For making one term of a word's spellings.
    segmenter: str = ""  # a module of `segmenters`, where spaces do not show the words
    spaces_syllables: bool = False  # whether a space may stand inside a word
    opencc: str = ""  # an OpenCC conversion of Chinese characters
    replace: dict[str, str] = field(default_factory=dict)  # variants of letters, and what they become
    keeps_accents: bool = False
    shortest_word: int = 2  # in letters. One Chinese or Korean character is a word.
    stretched: str = ""  # words that people draw out, as "gooood"
    capitals: str = ""  # names that are function words in lower case, as "US"
    has_suffix_after_apostrophe: bool = False

    # For making one term of a word's forms. Affixes are regular expressions, in letters as replaced.
    rewrites: dict[str, str] = field(default_factory=dict)  # patterns, and what they become before stemming
    snowball: str = ""  # the name of a Snowball stemmer
    prefixes: str = ""
    suffixes: str = ""
    possible_prefixes: str = ""  # removed only if the day's other words show that they are affixes
    possible_suffixes: str = ""
    stem_ends: dict[str, str] = field(default_factory=dict)  # a last letter before a suffix, and without one
    stop_word_prefixes: str = ""  # with one of these, a function word is still a function word

    def fold(self, words: list[str]) -> list[str]:
        """Return lower-case words with each variant of a letter replaced."""
        text = "\n".join(words)
        if self.opencc:
            text = _load_conversion(self.opencc)(text)
        for variant, usual in self.replace.items():
            text = text.replace(variant, usual)
        return text.split("\n") if words else []

    @cached_property
    def function_words(self) -> frozenset[str]:
        """The stop words as listed, as folded, and as typed without accents."""
        listed = normalize_text(self.stop_words).split()
        # A short word without its accent is too often another word.
        bare = [] if self.keeps_accents else [drop_accents(word) for word in listed if len(word) > 4]
        return frozenset(listed + self.fold(listed) + bare)


@cache
def read_languages(script: str) -> tuple[Language, ...]:
    """Return the languages of one of the SCRIPTS, in order of precedence."""
    languages = [
        Language(code=file.stem, **tomllib.loads(file.read_text(encoding="utf-8")))
        for file in sorted((_FOLDER / script).glob("*.toml"))
    ]
    return tuple(sorted(languages, key=lambda language: language.precedence))


def drop_accents(word: str) -> str:
    """Remove the accents of Latin letters, which people often leave out."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFD", word))).translate(
        _STROKED
    )


@cache
def _load_conversion(name: str) -> Callable[[str], str]:
    """Return one of OpenCC's conversions of Chinese characters, as from Traditional to Simplified."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(name).convert
    return convert
