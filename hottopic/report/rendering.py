"""Rendering the templates, with the text of posts escaped for HTML or Markdown."""

import inspect
import re
from datetime import timedelta
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from hottopic.link import LINK_DAYS
from hottopic.preprocess.links import WEB_ADDRESS
from hottopic.report import notices, post_text, split_wording, wording
from hottopic.report.content import CHARTED, MAX_TOPICS, TOP
from hottopic.report.periods import wording as period_wording
from hottopic.report.stories import wording as story_wording

SHOWN_PATH = 12  # characters; a link with a longer path shows only its host
LISTED_PATH = 45

_WEB_ADDRESS = re.compile(WEB_ADDRESS)
_CUT_SHORT = re.compile(r"[^\s\w]?…")
_MARKDOWN = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
    | {mark: f"\\{mark}" for mark in "\\`*_[]#|"}
)


def render_template(name: str, **values: object) -> str:
    return _open_environment().get_template(f"{name}.jinja").render(values)


def isolate(text: str) -> Markup:
    """Escape a line of a post, and keep its direction and its font apart from the text around it."""
    language = post_text.find_language(text)
    opening = f'<bdi lang="{language}">' if language else "<bdi>"
    return Markup(f"{opening}{escape(post_text.flatten(text))}</bdi>")


def link_addresses(text: str) -> Markup:
    """Escape the text, and make links of its http(s) addresses, except those that were cut short."""
    link = Markup('<a href="{0}" rel="noopener noreferrer nofollow">{1}</a>')
    parts, done = [], 0
    for found in _WEB_ADDRESS.finditer(text) if "://" in text else ():
        if not _CUT_SHORT.match(text, found.end()):
            parts += [escape(text[done : found.start()]), link.format(found[0], _shorten_address(found[0]))]
            done = found.end()
    return Markup().join([*parts, escape(text[done:])])


def _shorten_address(url: str) -> str:
    """Keep the whole host, so that a reader sees where the link leads."""
    bare = url.partition("//")[2]
    host, _, path = bare.partition("/")
    return bare if len(path) <= SHOWN_PATH else f"{host}/…"


def _spell_link(url: str) -> str:
    """Return the whole host and the start of the path, for a list in which links must be told apart."""
    host, slash, path = url.partition("//")[2].partition("/")
    return host + slash + (path if len(path) <= LISTED_PATH else f"{path[:LISTED_PATH]}…")


def escape_markdown(text: str) -> str:
    """Escape text for Markdown. It must not be put at the start of a line, where more has a meaning."""
    return post_text.flatten(text).translate(_MARKDOWN)


@cache
def _open_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hottopic.report"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    for module in (notices, period_wording, story_wording, split_wording, post_text, wording):
        environment.filters |= dict(inspect.getmembers(module, inspect.isfunction))
    environment.filters |= {
        "fields": vars,
        "join_html": lambda rendered: Markup("".join(rendered)),  # of what a template has escaped already
        "isolate": isolate,
        "link_addresses": link_addresses,
        "spell_link": _spell_link,
        "md": escape_markdown,
        "md_url": lambda url: quote(url, safe=":/?#@&=+,;%"),
        "week_until": lambda day: [day - timedelta(ago) for ago in range(LINK_DAYS, -1, -1)],
    }
    environment.globals |= {
        "TOP": TOP,
        "CHARTED": CHARTED,
        "MAX_TOPICS": MAX_TOPICS,
        "MACHINE_WRITTEN": wording.MACHINE_WRITTEN,
    }
    return environment
