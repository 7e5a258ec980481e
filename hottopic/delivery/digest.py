"""The morning message, and the alert."""

from dataclasses import dataclass
from datetime import date

from hottopic.report.content import TOP, Report
from hottopic.report.formats import render_html
from hottopic.report.wording import describe_move, explain_heat, flatten, list_notices, long_date, summarise

# Chat services find mentions and markup even in plain text, each by its own rules. These look alike.
_HARMLESS = str.maketrans("@<>*_~`[]|\\", "＠‹›∗＿∼ˋ［］∣＼")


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
    paragraphs = ["\n".join(map(_defuse, [summarise(report), *list_notices(report)]))]
    for topic in report.topics[:TOP]:
        marks = [topic.status, describe_move(topic).strip("="), "not hot" if not topic.is_hot else ""]
        paragraphs.append(
            f"{topic.rank}. {_defuse(topic.title)}\n"
            f"    {' '.join(filter(None, marks))}: {_defuse(explain_heat(topic, report))}"
        )
    return Message(title, "\n\n".join(paragraphs), (f"hottopic-{day}.html", render_html(report)))


def compose_alert(collection: str, cause: str) -> Message:
    return Message(f"hottopic, {collection}: a scheduled run failed", _defuse(cause) or "No cause is known.")


def _defuse(text: str) -> str:
    return flatten(text).translate(_HARMLESS)
