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

from hottopic.report import wording
from hottopic.report.split_wording import describe_split

if TYPE_CHECKING:
    from hottopic.report.top import Top

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
KEYWORDS_SHOWN = 6
PIPE_WIDTH = 120


def printable(text: str) -> str:
    """Replace control characters, since an escape sequence in a post could control the terminal."""
    return CONTROL_CHARACTERS.sub(" ", text)


def open_console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console


def format_cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(format_cell, value))
    if isinstance(value, dict):  # of a JSON column
        return printable(json.dumps(value, ensure_ascii=False))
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


def print_ranking(heading: str, topics: Sequence[Mapping[Any, Any]], notices: Sequence[str] = ()) -> None:
    """Print exactly these topics.

    Parameters
    ----------
    heading : the first line.
    topics : rows with the columns of the view `hot_topics`. Each may lack `status`, and may have
        `is_quote`, `title_author` and `sides`, whose times are local.
    notices : what the reader must know first.
    """
    console = open_console()
    console.print(printable(heading), style="bold")
    for notice in notices:
        console.print(printable(notice), style="yellow")
    is_any_hot = any(topic["is_hot"] for topic in topics)
    if not topics:
        console.print("Nothing stands out. `top` and `detect` list the ordinary topics with --limit 10.")
        return
    if not is_any_hot:
        console.print("Nothing stands out. These are ordinary topics:")
    counts = ["posts", "authors"] if any(topic["authors"] is not None for topic in topics) else ["posts"]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Topic", overflow="fold")
    for name in counts:
        table.add_column(name.title(), justify="right", no_wrap=True)
    for topic in topics:
        sizes = (wording.commas(topic[name]) for name in counts)
        table.add_row(str(topic["rank"]), _describe_topic(topic, is_any_hot), *sizes)
    console.print(table)


def _describe_topic(topic: Mapping[str, Any], is_any_hot: bool) -> Text:
    about = Text().append(wording.spell_heading(topic), style="bold" if topic["is_hot"] else "")
    if labels := wording.list_labels(topic, has_previous_day=True, is_any_hot=is_any_hot):
        about.append(f"  [{', '.join(labels)}]", style="cyan")
    for line in filter(None, (wording.spell_summary(topic), wording.cite_title(topic))):
        about.append(f"\n{line}")
    about.append("\n" + format_cell(topic["keywords"][:KEYWORDS_SHOWN]), style="dim")
    if split := describe_split(topic.get("splits") or [], topic["posts"]):
        about.append(f"\n{split}")
    for side in wording.describe_sides(topic.get("sides") or []):
        about.append(f"\n• {side}")
    return about


def print_top(top: "Top") -> None:
    size = wording.count(top.posts, "post") + (" so far" if top.is_in_progress else "")
    topics = top.topics if top.has_previous_day else [topic | {"status": None} for topic in top.topics]
    print_ranking(f"{wording.long_date(top.day)}: {size}", topics, top.notices)
    if top.running_stories:
        console = open_console()
        console.print("\nStill running", style="bold")
        for story in top.running_stories:
            console.print(f"• {printable(story.name)} ({wording.describe_running(story)})")


def print_json(value: object) -> None:
    print(json.dumps(value, default=str, ensure_ascii=False, indent=2))
