"""The text of the morning digest, and of the notice that a run has failed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from hottopic.report.content import TOP, Report, Topic
from hottopic.report.formats import render_html
from hottopic.report.notices import list_notices
from hottopic.report.post_text import flatten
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

# Chat services find mentions and markup even in plain text, each by its own rules, so no escape suits all.
# These characters are replaced by ones that look alike.
_LOOK_ALIKES = str.maketrans("@<>*_~`[]|\\", "＠‹›∗＿∼ˋ［］∣＼")


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    page: tuple[str, str] | None = None  # a file's name and content


def compose_digest(collection: str, day: date, report: Report | None) -> Message:
    title = f"Hot topics, {collection}: {long_date(day)}"
    if report is None:
        return Message(
            title, "There is no ranking for this day. `hottopic status` tells whether posts are coming in."
        )
    paragraphs = ["\n".join(map(defuse, [summarise(report), *list_notices(report)]))]
    paragraphs += [_describe_topic(topic, report) for topic in report.topics[:TOP]]
    if report.running_stories:
        lines = (f"• {defuse(story.name)} ({describe_running(story)})" for story in report.running_stories)
        paragraphs.append("\n".join(["Still running:", *lines]))
    return Message(title, "\n\n".join(paragraphs), (f"hottopic-{day}.html", render_html(report)))


def _describe_topic(topic: Topic, report: Report) -> str:
    sides = (f"• {side}" for side in describe_sides(list(map(vars, topic.sides))))
    return write_entry(vars(topic), label_topic(topic, report), [explain_heat(topic, report), *sides])


def write_entry(topic: Mapping[str, Any], labels: list[str], details: list[str]) -> str:
    """Return the paragraph of a topic or a story: its rank and name, its title or keywords, and details."""
    heading = f"{topic['rank']}. {spell_heading(topic)}" + (f" ({', '.join(labels)})" if labels else "")
    lines = [heading, spell_summary(topic), cite_title(topic) or ", ".join(topic["keywords"]), *details]
    return "\n    ".join(defuse(line) for line in lines if line)


def compose_failure_notice(collection: str, cause: str) -> Message:
    return Message(f"hottopic, {collection}: a scheduled run failed", defuse(cause) or "No cause is known.")


def defuse(text: str) -> str:
    """Return the text as one line that can neither mention anyone in a chat nor become markup."""
    return flatten(text).translate(_LOOK_ALIKES)
