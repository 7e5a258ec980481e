"""Rankings and tables for a person at a terminal."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from hottopic.store.queries.top import Top

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
KEYWORDS_SHOWN = 6
PIPE_WIDTH = 120


def printable(text: str) -> str:
    """Posts are strangers' text: an escape sequence in one must not drive the terminal."""
    return CONTROL_CHARACTERS.sub(" ", text)


def open_console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console


def format_cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(format_cell, value))
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else printable(str(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, name in enumerate(header):
        is_number = any(type(row[place]) in (int, float, Decimal) for row in rows)
        table.add_column(Text(printable(name)), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(format_cell(value)) for value in row))
    open_console().print(table)


def print_ranking(heading: str, topics: Sequence[Mapping[Any, Any]]) -> None:
    """Print topics that have the columns of the `hot_topics` view; `status` may be missing."""
    console = open_console()
    console.print(printable(heading), style="bold")
    if not any(topic["is_hot"] for topic in topics):
        console.print("Nothing stands out." + (" These are the largest ordinary topics:" if topics else ""))
    if not topics:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Topic", overflow="fold")
    for name in ("Posts", "Authors"):
        table.add_column(name, justify="right", no_wrap=True)
    for topic in topics:
        about = Text(printable(topic["title"]), style="" if topic["is_hot"] else "italic")
        marks = [topic.get("status"), topic["is_template"] and "template", not topic["is_hot"] and "not hot"]
        if any(marks):
            about.append(f"  [{', '.join(mark for mark in marks if mark)}]", style="cyan")
        about.append("\n" + format_cell(topic["keywords"][:KEYWORDS_SHOWN]), style="dim")
        table.add_row(str(topic["rank"]), about, f"{topic['posts']:,}", f"{topic['authors']:,}")
    console.print(table)


def print_top(top: "Top") -> None:
    progress = " so far" if top.is_in_progress else ""
    print_ranking(f"{top.day:%A %-d %B %Y}: {top.posts:,} posts{progress}", top.topics)


def print_json(value: object) -> None:
    print(json.dumps(value, default=str, ensure_ascii=False, indent=2))
