"""The sentences of a period's report. The templates have these functions as filters."""

from datetime import date

from hottopic.report.periods.content import FadedStory, PeriodReport, PeriodStory
from hottopic.report.wording import count, percent, short_date


def spell_period(period: tuple[date, date]) -> str:
    """Return "2 to 8 November 2020", giving the month and the year twice only if they differ."""
    first, last = period
    end = f"{last.day} {last:%B %Y}"
    if first == last:
        return end
    month = (
        f" {first:%B %Y}" if first.year != last.year else f" {first:%B}" if first.month != last.month else ""
    )
    return f"{first.day}{month} to {end}"


def name_previous(report: PeriodReport) -> str:
    days = len(report.days)
    return {1: "the day before", 7: "the week before"}.get(days, f"the {days:,} days before")


def summarise_period(report: PeriodReport) -> str:
    before = (
        f", against {report.previous_posts:,} in {name_previous(report)}" if report.previous_posts else ""
    )
    return f"{count(report.posts, 'post')}{before}; {count(report.hot_stories, 'hot story', 'hot stories')}."


def label_story(story: PeriodStory, report: PeriodReport) -> list[str]:
    labels = (
        story.status,
        story.is_promotion and "promotion",
        report.hot_stories and not story.is_hot and "not hot",
    )
    return [label for label in labels if isinstance(label, str)]


def describe_course(story: PeriodStory, report: PeriodReport) -> str:
    """Say when the story began and peaked, and how its share of the posts has changed."""

    def on(day: date) -> str:
        return f"{day:%a} {short_date(day)}" + (f" {day.year}" if day.year != report.last_day.year else "")

    if story.began == story.peak_day:
        course = f"First noticed and peaked on {on(story.peak_day)}"
    else:
        course = f"First noticed on {on(story.began)}, peaked on {on(story.peak_day)}"
    size = f"{percent(story.share)} of all posts"
    if story.previous_share and story.status in ("rising", "fading"):
        size += f", {'up' if story.status == 'rising' else 'down'} from {percent(story.previous_share)}"
    return f"{course}; {size}."


def describe_fading(story: FadedStory) -> str:
    now = f"{story.posts:,}" if story.posts else "none"
    return f"was no. {story.previous_rank} with {count(story.previous_posts, 'post')}, now {now}"
