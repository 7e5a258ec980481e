"""A period's report as HTML, Markdown, JSON, CSV or a workbook."""

from collections.abc import Callable
from dataclasses import asdict

from hottopic.report.periods.content import PeriodReport
from hottopic.report.periods.wording import describe_course, spell_period, summarise_period
from hottopic.report.rendering import render_template
from hottopic.report.split_wording import describe_split
from hottopic.report.tables import Table, write_csv, write_json

COLUMNS = (
    *("rank", "story_id", "name", "title", "title_author", "status", "is_hot", "is_promotion", "posts"),
    *("share", "engagement", "heat", "days", "hot_days", "best_rank", "began", "peak_day", "peak_posts"),
    *("previous_posts", "previous_share", "keywords", "headline", "summary", "split"),
)
FADED_COLUMNS = ("story_id", "name", "previous_rank", "previous_posts", "posts")


def render_html(report: PeriodReport, is_in_site: bool = False) -> str:
    return render_template("period.html", report=report, is_in_site=is_in_site)


def render_markdown(report: PeriodReport) -> str:
    return render_template("period.md", report=report)


def render_json(report: PeriodReport) -> str:
    content = asdict(report)
    for story, written in zip(report.stories, content["stories"], strict=True):
        written["why"] = describe_course(story, report)
    return write_json(content)


def render_csv(report: PeriodReport) -> str:
    return write_csv(tabulate_stories(report))


def render_workbook(report: PeriodReport) -> bytes:
    from hottopic.report.workbooks import Sheet, write_workbook  # slow to import, and seldom needed

    courses = [(story.name, story.posts_by_day) for story in report.stories]
    heading = f"{report.collection}: {spell_period(report.period)}"
    return write_workbook(
        [
            Sheet("Stories", tabulate_stories(report)),
            Sheet.of_posts("day", report.days, report.posts_by_day, courses),
            Sheet("Faded", Table.of_fields(FADED_COLUMNS, map(vars, report.faded))),
            Sheet.about(heading, summarise_period(report), *report.notices),
        ]
    )


def tabulate_stories(report: PeriodReport) -> Table:
    rows = (
        vars(story)
        | {"keywords": ", ".join(story.keywords), "split": describe_split(story.splits, story.posts)}
        for story in report.stories
    )
    return Table.of_fields(COLUMNS, rows)


FORMATS: dict[str, Callable[[PeriodReport], str | bytes]] = {
    "html": render_html,
    "md": render_markdown,
    "json": render_json,
    "csv": render_csv,
    "xlsx": render_workbook,
}
