"""What a period's report says, whatever its format."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from hottopic.report.comparing import Comparison, list_story_ids
from hottopic.splits import Part

MAX_STORIES = 20  # unless a number is asked for


def find_monday(day: date) -> date:
    return day - timedelta(day.weekday())


class Period(NamedTuple):
    first: date
    last: date

    @classmethod
    def week_of(cls, day: date) -> "Period":
        """Return the week from Monday to Sunday that has the day."""
        monday = find_monday(day)
        return cls(monday, monday + timedelta(6))

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(offset) for offset in range((self.last - self.first).days + 1)]

    @property
    def previous(self) -> "Period":
        """The period of the same length that ends where this one begins."""
        return Period(self.first - timedelta(len(self.days)), self.first - timedelta(1))


@dataclass(frozen=True)
class PeriodStory:
    """A story within a period. Its figures count all of its days there, hot or not."""

    rank: int
    story_id: int
    name: str  # the story's own
    title: str  # from here to the keywords, all are those of `peak_day`
    is_quote: bool
    title_author: str | None
    title_url: str | None
    headline: str | None
    summary: str | None
    keywords: list[str]
    splits: list[Part]  # over all its days in the period
    is_hot: bool  # on any day
    is_promotion: bool  # on `peak_day`
    heat: float
    posts: int
    share: float  # of the period's posts
    engagement: int | None
    days: int
    hot_days: int
    best_rank: int
    began: date  # when it first mattered, which can be before the period
    peak_day: date
    peak_posts: int
    posts_by_day: list[int | None]  # None for a day that has no ranking
    # These three are None if the period before has no ranking.
    status: str | None  # new, rising, steady, fading or returning
    previous_posts: int | None
    previous_share: float | None


@dataclass(frozen=True)
class FadedStory:
    """One of the ten that led the period before, which has lost share and is not listed in this one."""

    story_id: int
    name: str
    previous_rank: int
    previous_posts: int
    posts: int


@dataclass(frozen=True)
class PeriodReport:
    collection: str
    timezone: str
    first_day: date
    last_day: date
    is_in_progress: bool
    posts: int
    previous_posts: int | None  # None if the period before has no ranking
    hot_stories: int
    days: list[date]
    posts_by_day: list[int | None]  # None for a day that has no ranking
    notices: list[str]
    stories: list[PeriodStory]
    faded: list[FadedStory]
    comparisons: list[Comparison]

    @property
    def period(self) -> Period:
        return Period(self.first_day, self.last_day)

    @property
    def story_ids(self) -> list[int]:
        listed = [story.story_id for story in self.stories] + [story.story_id for story in self.faded]
        return listed + list_story_ids(self.comparisons)
