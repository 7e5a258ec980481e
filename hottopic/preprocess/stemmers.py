"""Snowball stemmers, through the Snowball project's own binding."""

from collections.abc import Callable

from Stemmer import Stemmer

LANGUAGES = {
    "en": "english",
    "fr": "french",
    "es": "spanish",
    "pt": "portuguese",
    "de": "german",
    "it": "italian",
    "nl": "dutch_porter",
    "ru": "russian",
}


def find_stemmer(language: str) -> Callable[[str], str]:
    """Return a stemmer for lower-case words of a language, or one that changes nothing."""
    if language not in LANGUAGES:
        return str
    return Stemmer(LANGUAGES[language], 0).stemWord  # no cache, since each word is stemmed once
