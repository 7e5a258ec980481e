"""The numbers in a text, in digits or in words. ICU (International Components for Unicode) spells them."""

import re
from collections.abc import Collection
from functools import cache
from itertools import product

import regex
from anyascii import anyascii
from icu4py.breakers import WordBreaker
from icu4py.messageformat import MessageFormat

from hottopic.headlines.cues import AMOUNTS

# "One" is left out, since it is an article or a pronoun in most languages.
SINGLE_WORDS = (*range(2, 100), *range(100, 1000, 100))
MAGNITUDES = (100, 10**3, 10**6, 10**9)
MULTIPLES = (1, 2, 5)  # which give a magnitude each of its plural forms
MAX_SPELLED_DIGITS = 12

_ICU_CODES = {"tl": "fil"}
# ICU's sets of rules. A language that lacks one spells by its default set.
_GENDERS, _CASES = ("masculine", "feminine", "neuter"), ("genitive", "dative", "accusative", "locative")
_RULES = ["", "-native-attributive", *(f"-{gender}" for gender in _GENDERS)]
_RULES += [f"-{gender}-{case}" for gender, case in product(_GENDERS, _CASES)]

# Languages part thousands in different ways: "1.200" and "1 200" are both "1,200".
_DIGITS = re.compile(r"\d{1,3}(?:([,.\u00a0\u202f ])\d{3})(?:\1\d{3})*(?!\d)|\d+(?:[.,:]\d+)*")
# One Chinese numeral alone is often part of a word, unless a word for counting follows it.
_NUMERALS = "二两兩三四五六七八九十百千万萬亿億"
_HAN_NUMBER = re.compile(f"[一{_NUMERALS}]{{2,}}|[{_NUMERALS}](?=[人名个個只位家次件匹])")


def has_new_number(answer: str, language: str, posts: str, post_languages: Collection[str]) -> bool:
    """Tell whether the answer has a number that the posts lack in any form. Languages are ISO 639 codes."""
    known = _list_digits(posts).union(*(_list_spelled(posts, code) for code in {language, *post_languages}))
    if not _list_digits(answer) <= known:
        return True
    # A number of several words is known as a whole, and not word by word.
    text = _space_words(answer)
    for number in sorted(filter(str.isdecimal, known), key=len, reverse=True):
        for spelled in _spell(int(number), language) if len(number) <= MAX_SPELLED_DIGITS else ():
            text = text.replace(_space_words(spelled), " ")
    return not _list_spelled(text, language) <= known


def _list_digits(text: str) -> set[str]:
    plain = re.sub(r"\d", lambda digit: anyascii(digit[0]), text)
    return {
        match[0].replace(match[1], "") if match[1] else match[0].replace(",", ".")
        for match in _DIGITS.finditer(plain)
    }


def _list_spelled(text: str, language: str) -> set[str]:
    """Return the numbers that are written in words: in digits, or as written if their value is not known."""
    values = _read_words(language)
    # A lone Chinese character or Korean syllable has many other meanings.
    found = {values[word] for word in _space_words(text).split() if word in values and len(word) > 1}
    return found | {values.get(numerals, numerals) for numerals in _HAN_NUMBER.findall(text)}


@cache
def _read_words(language: str) -> dict[str, str]:
    """Return the value of each word that is a number by itself."""
    values = {word: size for size, listed in AMOUNTS.items() for word in listed.get(language, "").split()}
    for number in SINGLE_WORDS:
        spellings = (_space_words(spelled).split() for spelled in _spell(number, language))
        values |= {words[0]: str(number) for words in spellings if len(words) == 1}
    for size, multiple in product(MAGNITUDES, MULTIPLES):
        for spelled in _spell(size * multiple, language):
            if len(words := _space_words(spelled).split()) == 2 or multiple == len(words) == 1:
                values.setdefault(words[-1], str(size))
    return values


def _spell(number: int, language: str) -> set[str]:
    return {speller.format({"n": number}) for speller in _load_spellers(language)}


@cache
def _load_spellers(language: str) -> list[MessageFormat]:
    code = _ICU_CODES.get(language, language)
    return [MessageFormat(f"{{n,spellout,%spellout-cardinal{rules}}}", code) for rules in _RULES]


def _space_words(text: str) -> str:
    """Return the words in lower case, with a space on either side of each. A run of Han stays whole."""
    pieces = WordBreaker(text.lower().replace("\u00ad", "").replace("\u200b", " "), "en")
    spaced = " ".join(piece for piece in pieces if regex.match(r"\pL", piece))
    return f" {regex.sub(r'(?<=[一-鿿]) (?=[一-鿿])', '', spaced)} "
