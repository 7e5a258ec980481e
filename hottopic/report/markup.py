"""Posts and their words as HTML. A round writes thousands, for which a template's macros are too slow.

Everything that comes from a post passes through `escape` here, and nothing else is added but fixed markup.
"""

import re
from functools import cache
from html import escape

from markupsafe import Markup

from hottopic.preprocess.links import WEB_ADDRESS
from hottopic.report.content import Example
from hottopic.report.post_text import excerpt, find_language, flatten, is_web_address
from hottopic.report.wording import list_details

SHOWN_PATH = 12  # characters; a link with a longer path shows only its host
LISTED_PATH = 45

_CUT_SHORT = re.compile(r"[^\s\w]?…")


def isolate(text: str) -> Markup:
    """Escape a line of a post, and keep its direction and its font apart from the text around it."""
    return Markup(_isolate(text))


def quote_post(post: Example) -> Markup:
    """Return a post with its author, time and counts."""
    details = [_isolate(detail) for detail in list_details(post)]
    if post.url and is_web_address(post.url):
        details.append(_link(post.url, "Open post"))
    text, footer = link_addresses(excerpt(post.text)), " ".join(f"<span>{each}</span>" for each in details)
    paragraph = f'<p dir="auto"{_mark_language(post.text)}>{text}</p>'
    return Markup(f"<blockquote>{paragraph}<footer>{footer}</footer></blockquote>\n")


def spell_link(url: str) -> str:
    """Return the whole host and the start of the path, for a list in which links must be told apart."""
    host, slash, path = url.partition("//")[2].partition("/")
    return host + slash + (path if len(path) <= LISTED_PATH else f"{path[:LISTED_PATH]}…")


def _isolate(text: str) -> str:
    return f"<bdi{_mark_language(text)}>{escape(flatten(text))}</bdi>"


def _mark_language(text: str) -> str:
    return f' lang="{language}"' if (language := find_language(text)) else ""


def link_addresses(text: str) -> str:
    """Escape the text, and make links of its http(s) addresses, except those that were cut short."""
    parts, done = [], 0
    for found in _compile_address().finditer(text, max(text.find("://") - 5, 0)) if "://" in text else ():
        if not _CUT_SHORT.match(text, found.end()):
            parts += [escape(text[done : found.start()]), _link(found[0], _shorten_address(found[0]))]
            done = found.end()
    return "".join([*parts, escape(text[done:])])


def _link(url: str, label: str) -> str:
    return f'<a href="{escape(url)}" rel="noopener noreferrer nofollow">{escape(label)}</a>'


def _shorten_address(url: str) -> str:
    """Keep the whole host, so that a reader sees where the link leads."""
    bare = url.partition("//")[2]
    host, _, path = bare.partition("/")
    return bare if len(path) <= SHOWN_PATH else f"{host}/…"


@cache
def _compile_address() -> re.Pattern[str]:
    """Its wide classes of characters are slow to compile, and many runs quote no link."""
    return re.compile(WEB_ADDRESS)
