"""NLTK's Snowball stemmers, without the rest of NLTK.

`import nltk` loads every part of it, and with them SciPy's statistics, scikit-learn and pandas. That takes
longer than the analysis of 50,000 posts, so the stemmers' own files are run apart from their packages.
Nothing is put in `sys.modules`: a program that imports NLTK itself gets the whole of it as usual.
"""

import builtins
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

LANGUAGES = {
    "en": "english",
    "fr": "french",
    "es": "spanish",
    "pt": "portuguese",
    "de": "german",
    "it": "italian",
    "nl": "dutch",
    "ru": "russian",
}
# Every suffix that the English stemmer knows ends in one of these, and nearly half of distinct words do not.
_ENGLISH_ENDINGS = ("e", "i", "l", "s", "y", "ed", "er", "ic", "nt", "ing", "ion", "ism", "ator")


@cache
def find_stemmer(language: str) -> Callable[[str], str]:
    """Return the stemmer for lower-case words of a language, or one that changes nothing."""
    if language not in LANGUAGES:
        return str
    stem = _load("nltk.stem.snowball").SnowballStemmer(LANGUAGES[language]).stem
    if language == "en":
        return lambda word: stem(word) if word.endswith(_ENGLISH_ENDINGS) else word
    return stem


class _Package(ModuleType):
    """Stands for a package whose `__init__` is not run."""

    def __getattr__(self, name: str) -> ModuleType:
        return _load(f"{self.__name__}.{name}")


@cache
def _load(name: str) -> ModuleType:
    nltk = find_spec("nltk")
    assert nltk and nltk.origin
    path = Path(nltk.origin).parent.parent.joinpath(*name.split(".")).with_suffix(".py")
    if not path.is_file():
        return _Package(name)
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    spec.loader.exec_module(module)
    return module


def _import(name: str, *arguments: Any) -> ModuleType:
    return _load(name) if name.partition(".")[0] == "nltk" else __import__(name, *arguments)
