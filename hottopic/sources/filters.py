"""Choosing posts by language and keyword, for the platforms that cannot do it themselves."""

import re
from functools import cached_property, lru_cache
from typing import Annotated
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel

from hottopic.sources.source import Word

# A letter or digit of a script that puts spaces around words: not Thai, Chinese, Japanese or Korean.
SPACED = r"[^\W_\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]"


@lru_cache(maxsize=1000)
def shorten_language(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()


def check_language(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", short := shorten_language(code.strip())):
        raise ValueError(f"{code!r} is no language code; use one such as en, fr or zh")
    return short


def fold(text: str) -> str:
    return normalize("NFC", text).casefold().replace("’", "'")


def match_whole(keyword: str) -> str:
    # Looking behind only after the first letter has matched lets the engine skip ahead to that letter.
    first, rest = re.escape(keyword[0]), r"\s*".join(map(re.escape, keyword[1:].split(" ")))
    start = f"(?<!{SPACED}.)" if re.match(SPACED, keyword[0]) else ""
    end = f"(?!{SPACED})" if re.match(SPACED, keyword[-1]) else ""
    return first + start + rest + end


class Filters(BaseModel):
    keywords: list[Word] = []
    languages: list[Annotated[str, AfterValidator(check_language)]] = []

    @property
    def filter_scope(self) -> list[list[str]]:
        return [sorted({fold(keyword) for keyword in self.keywords}), sorted(set(self.languages))]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(match_whole(fold(keyword)) for keyword in self.keywords))

    def accepts(self, text: str, declared: list[str]) -> bool:
        """Whether the post has any keyword, and is not declared to be only in other languages."""
        if self.languages and declared and set(map(shorten_language, declared)).isdisjoint(self.languages):
            return False
        return not self.keywords or bool(self.pattern.search(fold(text)))
