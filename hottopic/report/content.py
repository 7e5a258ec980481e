"""What a report says, whatever its format. Times are in the collection's zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `detect` prints rankings too, and should not wait for SQLAlchemy
    from hottopic.report.comparing import Comparison
    from hottopic.splits import Part
    from hottopic.store.crawls.gaps import Gap
    from hottopic.store.crawls.progress import Unread

TOP = 10
MAX_TOPICS = 25  # on a page, unless a number is asked for
CHARTED = 6  # topics or stories in one chart
MIN_HISTORY_DAYS = 3  # with fewer, no usual rate is claimed


@dataclass(frozen=True)
class Example:
    text: str
    author: str | None  # the handle, where the stored author is an opaque id
    url: str | None
    created_at: datetime | None  # None if only the date is known
    reposts: int | None
    replies: int | None
    likes: int | None


@dataclass(frozen=True)
class Side:
    side: int
    name: str
    keywords: list[str]
    posts: int
    authors: int | None
    starts_at: datetime | None  # these three are None if the posts have no time of day
    peak_at: datetime | None
    ends_at: datetime | None


@dataclass(frozen=True)
class StoryDay:
    day: date
    rank: int
    name: str
    posts: int
    share: float  # of that day's authors, or of its posts where authors cannot be counted


@dataclass(frozen=True)
class Topic:
    """A row of the view `hot_topics`, which explains most of these fields, with all that is shown of it."""

    rank: int
    previous_rank: int | None
    is_hot: bool
    is_template: bool
    is_promotion: bool
    topic_id: int
    story_id: int | None
    status: str | None
    name: str
    title: str
    is_quote: bool  # whether the title is a post's own words
    title_author: str | None
    title_url: str | None
    headline: str | None  # this and the summary are machine-written, where a collection asks for that
    summary: str | None
    keywords: list[str]
    posts: int
    authors: int | None
    engagement: int | None
    influence: float
    heat: float
    lift: float | None
    sides: list[Side]
    splits: "list[Part]"
    posts_by_hour: list[int]
    story: list[StoryDay]  # its days in the past week, up to this one
    examples: list[Example]


@dataclass(frozen=True)
class RunningStory:
    """A story from earlier days that is among the day's largest topics, though not in its top ten."""

    story_id: int
    name: str  # the story's own
    last_hot_day: date | None
    rank: int  # this and the rest are those of the day's topic
    is_hot: bool
    status: str
    title: str
    is_quote: bool
    title_author: str | None
    posts: int
    authors: int | None


@dataclass(frozen=True)
class Departure:
    """A story that was hot and in the top ten on the previous day, and no longer is."""

    story_id: int
    name: str
    title: str
    previous_rank: int
    rank: int | None  # these two are None if it is no topic any more
    posts: int | None


@dataclass(frozen=True)
class ShownAlert:
    """A row of the view `alerts`, which explains these fields, with the first posts of its story."""

    alert_id: int
    at: datetime
    since: datetime
    name: str
    posts: int
    authors: int | None
    lift: float
    is_update: bool
    held: str | None
    story_id: int | None
    first_posts: list[Example]


@dataclass(frozen=True)
class Silence:
    """A part of the day that has no posts, though it should have."""

    starts_at: datetime
    ends_at: datetime


@dataclass(frozen=True)
class Coverage:
    """What is missing of a day's posts."""

    day: date
    gaps: "list[Gap]"  # lost for good
    unread: "list[Unread]"  # still to come
    silences: list[Silence]  # for no known reason, as where an export was cut off


@dataclass(frozen=True)
class Report(Coverage):
    collection: str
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
    hours: list[datetime]  # the start of each; a day can have 23 or 25
    posts_by_hour: list[int]
    topics: list[Topic]
    running_stories: list[RunningStory]
    departures: list[Departure]
    alerts: list[ShownAlert]
    decision_graph: Sequence[tuple[float, float]]  # a sample of (rho, delta)
    comparisons: "list[Comparison]"
    limit_notice: str | None = None  # if only the posts with one value of a kept column are counted

    @property
    def previous_day(self) -> date | None:
        return max(self.earlier_days, default=None)

    @property
    def counts_authors(self) -> bool:
        """Whether its shares are of authors. Otherwise they are of posts."""
        return self.authors is not None and self.authors > 1
