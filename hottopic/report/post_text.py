"""Making the text of posts safe and fit to show."""

import html
import re

EXCERPT_LENGTH = 420

# White space, control characters, bidirectional overrides and private-use characters.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ue000-\uf8ff]+")
_ENTITY = re.compile(r"&#?\w{1,10};")
_SAFE_URL = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)
_LETTERS_BY_LANGUAGE = {"ja": "[\u3041-\u30fa]{2}", "ko": "[\uac00-\ud7af]", "zh": "[\u4e00-\u9fff]"}


def flatten(text: str) -> str:
    """Return the text as one line that cannot control a terminal or reverse the text beside it."""
    if text.isascii() and text.isprintable() and "  " not in text:  # most texts, and much faster
        return text.strip()
    return _UNPRINTABLE.sub(" ", text).strip()


def excerpt(text: str) -> str:
    """Return a post as one line of bounded length, with the platform's HTML entities decoded."""
    line = flatten(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    length = EXCERPT_LENGTH // 2 if find_language(line) else EXCERPT_LENGTH
    return line if len(line) <= length else line[:length].rstrip() + "…"


def find_language(text: str) -> str | None:
    """Return ja, ko or zh, the languages that a browser must be told so as to choose the font."""
    if text.isascii() or max(text) < "\u3041":
        return None
    return next((name for name, letters in _LETTERS_BY_LANGUAGE.items() if re.search(letters, text)), None)


def is_web_address(url: str | None) -> bool:
    """Whether a post's own address is safe to link to, which `javascript:` is not."""
    return bool(url and _SAFE_URL.fullmatch(url))
