"""The text of the weekly digest."""

from hottopic.delivery.digest import MORE, write_entry
from hottopic.delivery.message import Message, defuse
from hottopic.report.content import TOP
from hottopic.report.periods.content import PeriodReport
from hottopic.report.periods.formats import render_html
from hottopic.report.periods.wording import (
    describe_course,
    describe_fading,
    label_story,
    spell_period,
    summarise_period,
)
from hottopic.report.split_wording import describe_split
from hottopic.report.wording import count


def compose_weekly_digest(report: PeriodReport) -> Message:
    paragraphs = ["\n".join(map(defuse, [summarise_period(report), *report.notices]))]
    for story in report.stories[:TOP]:
        course = f"{count(story.posts, 'post')}. {describe_course(story, report)}"
        details = [course, describe_split(story.splits, story.posts)]
        paragraphs.append(write_entry(vars(story), label_story(story, report), details))
    if report.faded:
        lines = (f"• {defuse(story.name)} ({describe_fading(story)})" for story in report.faded)
        paragraphs.append("\n".join(["Faded:", *lines]))
    return Message(
        f"The week's stories, {report.collection}: {spell_period(report.period)}",
        paragraphs,
        MORE,
        (f"hottopic-week-{report.first_day}.html", render_html(report)),
    )
