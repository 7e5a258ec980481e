"""A day's report as HTML, Markdown, JSON, CSV or a workbook."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from hottopic.report.content import Report, Topic
from hottopic.report.notices import list_notices
from hottopic.report.rendering import render_template
from hottopic.report.split_wording import describe_split
from hottopic.report.tables import Table, write_csv, write_json
from hottopic.report.wording import describe_sides, explain_heat, long_date, share_in_no_topic, summarise

SIDE_COLUMNS = ("rank", "topic", "name", "posts", "authors", "starts_at", "peak_at", "ends_at")
# Programs read these by place, so a new one goes last.
CSV_COLUMNS = (
    *("day", "rank", "previous_rank", "is_hot", "story_id", "status", "title", "keywords"),
    *("posts", "authors", "engagement", "heat", "lift", "why", "example", "example_url"),
    *("name", "title_author", "is_promotion", "sides", "headline", "summary", "split"),
)
WORKBOOK_COLUMNS = tuple(dict.fromkeys(("rank", "name", "title", "title_author", *CSV_COLUMNS)))


def render_html(report: Report) -> str:
    """Return one self-contained page."""
    return render_template("day.html", report=report, is_in_site=False)


def render_markdown(report: Report) -> str:
    return render_template("day.md", report=report)


def render_json(report: Report) -> str:
    content: dict[str, Any] = asdict(report) | {
        "share_in_no_topic": share_in_no_topic(report),
        "notices": list_notices(report),
    }
    for topic, written in zip(report.topics, content["topics"], strict=True):
        written["why"] = explain_heat(topic, report)
    return write_json(content)


def render_csv(report: Report) -> str:
    return write_csv(tabulate_topics(report, CSV_COLUMNS))


def render_workbook(report: Report) -> bytes:
    from hottopic.report.workbooks import Sheet, write_workbook  # slow to import, and seldom needed

    courses = [(topic.name, topic.posts_by_hour) for topic in report.topics]
    sides = (
        vars(side) | {"rank": topic.rank, "topic": topic.name}
        for topic in report.topics
        for side in topic.sides
    )
    heading = f"{report.collection}: {long_date(report.day)}"
    return write_workbook(
        [
            Sheet("Topics", tabulate_topics(report, WORKBOOK_COLUMNS)),
            Sheet.of_posts("hour", report.hours, report.posts_by_hour, courses),
            Sheet("Sides", Table.of_fields(SIDE_COLUMNS, sides)),
            Sheet.about(heading, summarise(report), *list_notices(report)),
        ]
    )


def tabulate_topics(report: Report, columns: Sequence[str]) -> Table:
    def spell(topic: Topic) -> dict[str, Any]:
        first = topic.examples[0] if topic.examples else None
        return vars(topic) | {
            "day": report.day,
            "keywords": ", ".join(topic.keywords),
            "sides": " | ".join(describe_sides(list(map(vars, topic.sides)), limit=None)),
            "why": explain_heat(topic, report),
            "split": describe_split(topic.splits, topic.posts),
            "example": first and first.text,
            "example_url": first and first.url,
        }

    return Table.of_fields(columns, map(spell, report.topics))


FORMATS: dict[str, Callable[[Report], str | bytes]] = {
    "html": render_html,
    "md": render_markdown,
    "json": render_json,
    "csv": render_csv,
    "xlsx": render_workbook,
}
