"""A message, and how it is shortened for a target that takes only so much."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hottopic.report.post_text import flatten

# Chat services find mentions and markup even in plain text, each by its own rules, so no escape suits all.
# These characters are replaced by ones that look alike.
_LOOK_ALIKES = str.maketrans("@<>*_~`[]|\\", "＠‹›∗＿∼ˋ［］∣＼")
# An underscore between two letters or digits is markup nowhere, and is part of many names and links.
_MARKS = re.compile(r"[@<>*~`\[\]|\\]|(?<![^\W_])_|_(?![^\W_])")
_MENTIONS_AND_LINKS = re.compile(r"[<>]|\](?=\()|(?<![^\W_])@|@(?=everyone|here)")


@dataclass(frozen=True)
class Message:
    title: str
    paragraphs: list[str]  # the most important first
    rest: str  # where to find what a target has no room for
    page: tuple[str, str] | None = None  # a file's name and content

    @property
    def body(self) -> str:
        return "\n\n".join(self.paragraphs)

    def fit(self, is_short_enough: Callable[[str], bool]) -> str:
        """Return the fullest body that passes the test."""
        return next(filter(is_short_enough, self._list_bodies()), "…")

    def _list_bodies(self) -> Iterator[str]:
        """Yield ever shorter bodies: whole paragraphs, then their first lines, and at last some words."""
        yield self.body
        # The first paragraph alone, a summary, would name no topic.
        for kept in range(len(self.paragraphs) - 1, 1, -1):
            yield "\n\n".join([*self.paragraphs[:kept], f"… {self.rest}"])
        lines = [paragraph.partition("\n")[0] for paragraph in self.paragraphs]
        for kept in range(len(lines), 0, -1):
            yield "\n".join([*lines[:kept], f"… {self.rest}"])
        words = re.findall(r"\S{1,30}\s*", lines[0][:10_000])  # bounded, for scripts without spaces
        for kept in range(len(words), 0, -1):
            yield "".join(words[:kept]).rstrip() + " …"


def defuse(text: str) -> str:
    """Return the text as one line that can neither mention anyone in a chat nor become markup."""
    return _replace(_MARKS, text)


def defuse_mentions(text: str) -> str:
    """Return the text as one line that can neither mention anyone nor hide a link. Names stay as they are."""
    return _replace(_MENTIONS_AND_LINKS, text)


def _replace(marks: re.Pattern[str], text: str) -> str:
    return marks.sub(lambda mark: mark[0].translate(_LOOK_ALIKES), flatten(text))
