"""What a story's page says. Times are in the collection's zone."""

from dataclasses import dataclass
from datetime import date, datetime

from hottopic.report.content import Example, ShownAlert, Side
from hottopic.splits import Part

TELLING_POSTS = 50
FIRST_POSTS = 5
TALLIES_SHOWN = 10
EVIDENCE_DAYS = 31  # a story's biggest, as in the view `biggest_story_days`


@dataclass(frozen=True)
class StoryTopic:
    """The story on one of its days."""

    day: date
    rank: int
    is_hot: bool
    is_pruned: bool
    status: str | None
    name: str
    title: str
    is_quote: bool
    title_author: str | None
    posts: int
    authors: int | None
    sides: list[Side]
    splits: list[Part]  # only on the days that give evidence
    gives_evidence: bool  # it is one of the EVIDENCE_DAYS


@dataclass(frozen=True)
class Link:
    link: str
    posts: int


@dataclass(frozen=True)
class Hashtag:
    hashtag: str
    posts: int


@dataclass(frozen=True)
class Account:
    account: str
    posts: int
    reposted: int  # by posts of this story
    engagement: int  # that its own posts drew


@dataclass(frozen=True)
class DatedPost(Example):
    day: date


@dataclass(frozen=True)
class Story:
    """A row of the view `stories`, with the leading rows of the views whose names begin with `story_`."""

    collection: str
    timezone: str
    story_id: int
    name: str
    title: str
    is_quote: bool
    title_author: str | None
    headline: str | None
    summary: str | None
    first_day: date
    last_day: date
    peak_day: date
    posts: int
    best_rank: int
    days: list[StoryTopic]
    peak_hours: list[datetime]  # the start of each hour of `peak_day`
    peak_posts_by_hour: list[int]
    alerts: list[ShownAlert]
    took_off_at: datetime | None  # None if its posts have no time of day, or are pruned
    first_posts: list[DatedPost]  # from then on
    splits: list[Part]
    repost_share: float | None
    links: list[Link]
    hashtags: list[Hashtag]
    accounts: list[Account]
    telling_posts: list[DatedPost]  # the most telling first
