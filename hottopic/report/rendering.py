"""The templates, and how strangers' text is kept as text in each kind of them."""

import inspect
import re
from datetime import timedelta
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from hottopic.link import LINK_DAYS
from hottopic.report import wording
from hottopic.report.content import TOP

SHOWN_PATH = 12

_LINK_IN_TEXT = re.compile(r"(https?://[\w\-./?=&%#~+:@|]*[\w/])(?![\w\-./?=&%#~+:@|]*…)", re.ASCII)
_MARKDOWN = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
    | {mark: f"\\{mark}" for mark in "\\`*_[]#|"}
)


def render_template(name: str, **values: object) -> str:
    return _open_environment().get_template(f"{name}.jinja").render(values)


def link_addresses(text: str) -> Markup:
    """Escape the text, and make links of its whole http(s) addresses."""
    link = Markup('<a href="{0}" rel="noopener noreferrer nofollow">{1}</a>')
    parts = _LINK_IN_TEXT.split(text)
    return Markup().join(
        link.format(part, _shorten_address(part)) if place % 2 else escape(part)
        for place, part in enumerate(parts)
    )


def _shorten_address(url: str) -> str:
    """Keep the whole host, so that a reader sees where the link leads."""
    bare = url.partition("//")[2]
    host, _, path = bare.partition("/")
    return bare if len(path) <= SHOWN_PATH else f"{host}/…"


def escape_markdown(text: str) -> str:
    """Keep text literal anywhere but at the start of a line."""
    return wording.flatten(text).translate(_MARKDOWN)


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
    environment.filters |= dict(inspect.getmembers(wording, inspect.isfunction)) | {
        "commas": "{:,}".format,
        "link_addresses": link_addresses,
        "md": escape_markdown,
        "md_url": lambda url: quote(url, safe=":/?#@&=+,;%"),
        "week_until": lambda day: [day - timedelta(ago) for ago in range(LINK_DAYS, -1, -1)],
    }
    environment.globals["TOP"] = TOP
    return environment
