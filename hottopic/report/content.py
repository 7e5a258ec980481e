"""What a report says, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

TOP = 10
MOST_TOPICS = 25
USUAL_RATE_DAYS = 3  # the least history from which a usual rate is claimed


@dataclass(frozen=True)
class Example:
    text: str
    author: str | None
    url: str | None
    created_at: datetime | None  # local; None if only the date is known
    reposts: int | None
    replies: int | None
    likes: int | None


@dataclass(frozen=True)
class StoryDay:
    day: date
    rank: int
    posts: int
    share: float  # of that day's authors


@dataclass(frozen=True)
class Topic:
    rank: int
    previous_rank: int | None
    is_hot: bool
    is_template: bool
    topic_id: int
    story_id: int | None
    status: str | None
    title: str
    keywords: list[str]
    posts: int
    authors: int
    engagement: int | None
    influence: float
    heat: float
    lift: float | None
    posts_by_hour: list[int]
    story: list[StoryDay]  # its days in the past week, up to this one
    examples: list[Example]


@dataclass(frozen=True)
class Departure:
    """A story that was in the top ten on the previous day, and is not now."""

    story_id: int
    title: str
    previous_rank: int
    rank: int | None


@dataclass(frozen=True)
class Gap:
    source: str
    starts_at: datetime
    ends_at: datetime
    reason: str


@dataclass(frozen=True)
class Report:
    collection: str
    day: date
    timezone: str
    method: str
    is_in_progress: bool
    is_pruned: bool
    posts: int
    authors: int | None
    posts_in_topics: int
    all_topics: int
    hot_topics: int
    history_days: int
    earlier_days: list[date]  # those of the past week that have a ranking
    hours: list[datetime]  # the local start of each; a day can have 23 or 25
    posts_by_hour: list[int]
    gaps: list[Gap]
    topics: list[Topic]
    departures: list[Departure]
    decision_graph: Sequence[tuple[float, float]]  # a sample of (rho, delta)

    @property
    def previous_day(self) -> date | None:
        return max(self.earlier_days, default=None)
