"""Reading what is missing of a day's posts."""

from collections.abc import Mapping, Set
from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.report.content import Coverage, Silence
from hottopic.report.hours import find_span
from hottopic.report.silences import NEARBY_DAYS, Hour, find_silences, list_empty_spans
from hottopic.store.collections import Collection
from hottopic.store.crawls.gaps import list_gaps
from hottopic.store.crawls.local_days import find_start
from hottopic.store.crawls.progress import list_crawls, list_unread
from hottopic.store.publishing.pages import read_silences
from hottopic.store.queries.days import list_hours

MIN_TIMED_SHARE = 0.9  # with more posts that have only a date, the times do not describe the day


class CoverageReader:
    """Tells what is missing of some days, with a few queries for all of them. It serves one snapshot.

    `hours` has the posts by the hour of any days that have been counted already.
    """

    def __init__(
        self, connection: Connection, collection: Collection, hours: Mapping[date, list[Hour]] | None = None
    ) -> None:
        self.connection, self.collection, self.zone = connection, collection, ZoneInfo(collection.timezone)
        self._gaps = list_gaps(connection, collection)
        self._has_sources = bool(list_crawls(connection, collection))
        self._hours = dict(hours or {})

    def read(self, posts_by_day: Mapping[date, int]) -> dict[date, Coverage]:
        """Return what is missing of these days, given how many posts each has."""
        # Finding the silences takes a scan of a day's posts, so they are kept with its page.
        kept = read_silences(self.connection, self.collection, posts_by_day)
        self.read_hours(posts_by_day.keys() - kept.keys())
        return {
            day: self._explain(
                day,
                [Silence(*map(datetime.fromisoformat, span)) for span in kept[day]]
                if day in kept
                else self._find_silences(day, posts),
            )
            for day, posts in posts_by_day.items()
        }

    def read_hours(self, days: Set[date]) -> dict[date, list[Hour]]:
        """Return each day's hours that have posts."""
        if starts := {day: find_start(self.collection, day) for day in days - self._hours.keys()}:
            self._hours |= {day: [] for day in starts}
            for day, *hour in list_hours(self.connection, self.collection, starts):
                self._hours[day].append(Hour(*hour))
        return {day: self._hours[day] for day in days}

    def _find_silences(self, day: date, posts: int) -> list[Silence]:
        hours, today = self._hours[day], self.collection.today()
        start, end = find_span(self.collection, day)
        if sum(hour.posts for hour in hours) < MIN_TIMED_SHARE * posts:
            return []
        if not [span for span in list_empty_spans(hours, start, end) if day < today or span.ends_at < end]:
            return []  # as on most days, which spares a scan of the nearby ones
        finished = {other for offset in NEARBY_DAYS if (other := day + timedelta(offset)) < today}
        nearby = {other: its_hours for other, its_hours in self.read_hours(finished).items() if its_hours}
        silences = find_silences(hours, start, end, nearby, self.zone)
        return [silence for silence in silences if day < today or silence.ends_at < end]

    def _explain(self, day: date, silences: list[Silence]) -> Coverage:
        """Add the sources' gaps and lags, and drop the silences that those account for."""
        zone, (start, end) = self.zone, find_span(self.collection, day)
        gaps = [gap for gap in self._gaps if gap.starts_at < end and gap.ends_at > start]
        unread = list_unread(self.connection, self.collection, day) if self._has_sources else []

        def is_explained(silence: Silence) -> bool:
            return any(source.read_until < silence.ends_at for source in unread) or any(
                gap.starts_at < silence.ends_at and gap.ends_at > silence.starts_at for gap in gaps
            )

        return Coverage(
            day,
            [
                replace(gap, starts_at=gap.starts_at.astimezone(zone), ends_at=gap.ends_at.astimezone(zone))
                for gap in gaps
            ],
            [replace(source, read_until=source.read_until.astimezone(zone)) for source in unread],
            [
                Silence(silence.starts_at.astimezone(zone), silence.ends_at.astimezone(zone))
                for silence in silences
                if not is_explained(silence)
            ],
        )
