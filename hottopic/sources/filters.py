"""Choosing posts by language and keyword, for the platforms that cannot do it themselves."""

import re
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from hottopic.preprocess.whole_words import WholeWords, fold
from hottopic.sources.source import Word


@lru_cache(maxsize=1000)
def shorten_language(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()


def check_language(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", short := shorten_language(code.strip())):
        raise ValueError(f"{code!r} is no language code; use one such as en, fr or zh")
    return short


class Filters(BaseModel):
    keywords: list[Word] = []
    languages: list[Annotated[str, AfterValidator(check_language)]] = []

    @property
    def filter_scope(self) -> list[list[str]]:
        return [sorted({fold(keyword) for keyword in self.keywords}), sorted(set(self.languages))]

    @cached_property
    def words(self) -> WholeWords:
        return WholeWords(self.keywords)

    def accepts(self, text: str, declared: list[str]) -> bool:
        """Whether the post has any keyword, and is not declared to be only in other languages."""
        if self.languages and declared and set(map(shorten_language, declared)).isdisjoint(self.languages):
            return False
        return not self.keywords or self.words.occur_in(text)
