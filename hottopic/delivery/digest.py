"""The text of the morning digest."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from hottopic.delivery.message import Message, defuse
from hottopic.report.content import TOP, Report, Topic
from hottopic.report.formats import render_html
from hottopic.report.notices import list_notices
from hottopic.report.split_wording import describe_split
from hottopic.report.wording import (
    cite_title,
    describe_running,
    describe_sides,
    explain_heat,
    label_topic,
    long_date,
    spell_heading,
    spell_summary,
    summarise,
)

MORE = "The report has the rest."


def compose_digest(collection: str, day: date, report: Report | None) -> Message:
    title = f"Hot topics, {collection}: {long_date(day)}"
    if report is None:
        advice = "There is no ranking for this day. `hottopic status` tells whether posts are coming in."
        return Message(title, [advice], "")
    paragraphs = ["\n".join(map(defuse, [summarise(report), *list_notices(report)]))]
    paragraphs += [_describe_topic(topic, report) for topic in report.topics[:TOP]]
    if report.running_stories:
        lines = (f"• {defuse(story.name)} ({describe_running(story)})" for story in report.running_stories)
        paragraphs.append("\n".join(["Still running:", *lines]))
    return Message(title, paragraphs, MORE, (f"hottopic-{day}.html", render_html(report)))


def _describe_topic(topic: Topic, report: Report) -> str:
    sides = (f"• {side}" for side in describe_sides(list(map(vars, topic.sides))))
    return write_entry(
        vars(topic),
        label_topic(topic, report),
        [explain_heat(topic, report), describe_split(topic.splits, topic.posts), *sides],
    )


def write_entry(topic: Mapping[str, Any], labels: list[str], details: list[str]) -> str:
    """Return the paragraph of a topic or a story: its rank and name, its title or keywords, and details."""
    heading = f"{topic['rank']}. {spell_heading(topic)}" + (f" ({', '.join(labels)})" if labels else "")
    lines = [heading, spell_summary(topic), cite_title(topic) or ", ".join(topic["keywords"]), *details]
    return "\n    ".join(defuse(line) for line in lines if line)
