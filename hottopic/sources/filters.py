"""Choosing posts by language and keyword, for the platforms that cannot do it themselves."""

import re
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from hottopic.preprocess.identifying import is_written_in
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

    def accepts(self, text: str, declared: list[str], card: str = "") -> bool:
        """Whether a post has any of the keywords and may be in one of the languages.

        Parameters
        ----------
        declared
            The languages that the post declares. They are often just the author's setting, so a post
            that declares only others is still kept if its own words are in a wanted language.
        card
            The title and description of the page that it links to, which keywords match too.
        """
        if self.keywords and not self.words.occur_in(f"{text} | {card}" if card else text):
            return False
        if not self.languages or not declared or any(shorten_language(c) in self.languages for c in declared):
            return True
        return is_written_in(text or card, self.languages)


def describe_card(card: object) -> str:
    """Return the words on a link card of Bluesky or Mastodon."""
    return f"{card.get('title') or ''} | {card.get('description') or ''}" if isinstance(card, dict) else ""
