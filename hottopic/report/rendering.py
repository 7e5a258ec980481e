"""Rendering the templates, with the text of posts escaped for HTML or Markdown."""

import inspect
from datetime import timedelta
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from hottopic.link import LINK_DAYS
from hottopic.report import markup, notices, post_text, split_wording, wording
from hottopic.report.content import CHARTED, MAX_TOPICS, TOP
from hottopic.report.periods import wording as period_wording
from hottopic.report.stories import wording as story_wording

_MARKDOWN = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
    | {mark: f"\\{mark}" for mark in "\\`*_[]#|"}
)


def render_template(name: str, **values: object) -> str:
    return _open_environment().get_template(f"{name}.jinja").render(values)


def escape_markdown(text: str) -> str:
    """Escape text for Markdown. It must not be put at the start of a line, where more has a meaning."""
    return post_text.flatten(text).translate(_MARKDOWN)


@cache
def _open_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hottopic.report"),
        bytecode_cache=FileSystemBytecodeCache(),  # compiling takes as long as a whole round of publishing
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    for module in (markup, notices, period_wording, story_wording, split_wording, post_text, wording):
        environment.filters |= dict(inspect.getmembers(module, inspect.isfunction))
    environment.filters |= {
        "fields": vars,
        "join_html": lambda rendered: Markup("".join(rendered)),  # of what a template has escaped already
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
