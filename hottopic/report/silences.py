"""Finding the parts of a day whose posts are missing, from the times of the posts alone.

A span without posts is announced only where the nearby days show that it should have had many. So a small
collection's empty hours raise no alarm, and nor do the nights of one that keeps office hours.
"""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from hottopic.report.content import Silence

HOUR = timedelta(hours=1)
NEARBY_DAYS = (-7, -3, -2, -1, 1, 2, 7)
MIN_POSTS = 20  # a day with fewer has no shape to judge, or to judge others by
MIN_MISSING_POSTS = 15
MIN_MISSING_SHARE = 0.05

# For a day that has no other to be compared with.
MIN_POSTS_ALONE = 100
SHORTER_THAN_WORKING_DAY = 4 * HOUR
EARLY_END = 2 * HOUR  # before midnight
LATE_START = 10 * HOUR  # after midnight


class Hour(NamedTuple):
    """An hour that has posts. Times are in UTC, so that differences hold across a change of clocks."""

    hour: datetime
    posts: int
    first_at: datetime
    last_at: datetime


def list_empty_spans(hours: Sequence[Hour], start: datetime, end: datetime) -> list[Silence]:
    """Return the spans between `start` and `end` that have no posts for an hour or more."""
    if sum(hour.posts for hour in hours) < MIN_POSTS or hours[0].first_at == hours[-1].last_at:
        return []  # posts that all have one time were stamped with it, by a crawler for instance
    starts, ends = [start, *(hour.last_at for hour in hours)], [*(hour.first_at for hour in hours), end]
    return [Silence(*span) for span in zip(starts, ends, strict=True) if span[1] - span[0] >= HOUR]


def find_silences(
    hours: Sequence[Hour], start: datetime, end: datetime, nearby: Mapping[date, Sequence[Hour]], zone: tzinfo
) -> list[Silence]:
    """Return the day's empty spans that should have had posts.

    Parameters
    ----------
    hours : the day's hours that have posts, in order.
    start : when the day began.
    end : when it ended.
    nearby : the same hours of the finished days among NEARBY_DAYS.
    zone : the collection's time zone, by whose clock the days are compared.
    """
    posts = sum(hour.posts for hour in hours)
    spans = list_empty_spans(hours, start, end)
    others = {day: each for day, each in nearby.items() if sum(hour.posts for hour in each) >= MIN_POSTS}
    if not others:
        return _judge_alone(spans, hours, start, end) if posts >= MIN_POSTS_ALONE else []

    weekday = start.astimezone(zone).weekday()
    all_hours = [start + number * HOUR for number in range((end - start) // HOUR)]
    silences = []
    for span in spans:
        empty = {at.astimezone(zone).hour for at in all_hours if span.starts_at <= at <= span.ends_at - HOUR}
        votes = {day: _expects_posts(posts, each, empty, zone) for day, each in others.items()}
        # Two thirds must agree, since a nearby day may be incomplete too. The same weekday must agree,
        # since a desk may close early every Friday.
        is_weekly = any(day.weekday() == weekday and not vote for day, vote in votes.items())
        if 3 * sum(votes.values()) >= 2 * len(votes) and not is_weekly:
            silences.append(span)
    return silences


def _expects_posts(posts: int, other_day: Sequence[Hour], clock_hours: set[int], zone: tzinfo) -> bool:
    """Whether the other day suggests that many posts are missing in these hours, beside the `posts` seen."""
    inside = sum(hour.posts for hour in other_day if hour.hour.astimezone(zone).hour in clock_hours)
    outside = sum(hour.posts for hour in other_day) - inside
    # Scaled down for a quiet day, but never up: a busy afternoon says nothing about the night before it.
    expected = inside * min(1, posts / max(outside, 1))
    return expected >= MIN_MISSING_POSTS and inside >= MIN_MISSING_SHARE * (inside + outside)


def _judge_alone(
    spans: list[Silence], hours: Sequence[Hour], start: datetime, end: datetime
) -> list[Silence]:
    """Return the empty ends of a day that office hours cannot explain."""
    before, after = Silence(start, hours[0].first_at), Silence(hours[-1].last_at, end)
    if after.starts_at - before.ends_at < SHORTER_THAN_WORKING_DAY:
        return [span for span in spans if span in (before, after)]
    # Posts that reach one midnight come from a stream that runs round the clock.
    if before not in spans and end - after.starts_at >= EARLY_END:
        return [after]
    if after not in spans and before.ends_at - start >= LATE_START:
        return [before]
    return []
