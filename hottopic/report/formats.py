"""A report as HTML, Markdown, JSON or CSV."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from typing import Any

from hottopic.report.content import Report
from hottopic.report.notices import list_notices
from hottopic.report.post_text import flatten
from hottopic.report.rendering import render_template
from hottopic.report.wording import describe_sides, explain_heat, share_in_no_topic
from hottopic.spreadsheets import escape_formula

CSV_COLUMNS = (
    *("day", "rank", "previous_rank", "is_hot", "story_id", "status", "title", "keywords"),
    *("posts", "authors", "engagement", "heat", "lift", "why", "example", "example_url"),
    *("name", "title_author", "is_promotion", "sides"),  # last, so that the others keep their places
)


def render_html(report: Report, is_in_site: bool = False) -> str:
    """Return one self-contained page. In the site it also links to its neighbours."""
    return render_template("day.html", report=report, is_in_site=is_in_site)


def render_markdown(report: Report) -> str:
    return render_template("day.md", report=report)


def render_json(report: Report) -> str:
    content: dict[str, Any] = asdict(report) | {
        "share_in_no_topic": share_in_no_topic(report),
        "notices": list_notices(report),
    }
    for topic, written in zip(report.topics, content["topics"], strict=True):
        written["why"] = explain_heat(topic, report)
    return json.dumps(content, default=_spell_time, ensure_ascii=False, indent=2) + "\n"


def render_csv(report: Report) -> str:
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(CSV_COLUMNS)
    for topic in report.topics:
        first = topic.examples[0] if topic.examples else None
        values = vars(topic) | {
            "day": report.day,
            "keywords": ", ".join(topic.keywords),
            "sides": " | ".join(describe_sides(list(map(vars, topic.sides)), limit=None)),
            "why": explain_heat(topic, report),
            "example": first and first.text,
            "example_url": first and first.url,
        }
        writer.writerow(_make_cell(values[name]) for name in CSV_COLUMNS)
    return written.getvalue()


def _spell_time(moment: date) -> str:
    return moment.isoformat()


def _make_cell(value: object) -> object:
    return escape_formula(flatten(value)) if isinstance(value, str) else value


FORMATS: dict[str, Callable[[Report], str]] = {
    "html": render_html,
    "md": render_markdown,
    "json": render_json,
    "csv": render_csv,
}
