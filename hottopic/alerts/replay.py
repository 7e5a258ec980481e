"""The alerts that past posts would have raised, found in memory."""

import logging
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert
from hottopic.alerts.check import Stream, find_alerts, may_have_alerts
from hottopic.config.alerts import AlertSettings
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.posts import sort_posts, split_days
from hottopic.preprocess.extract import extract_terms_by_day
from hottopic.preprocess.terms import TermCounts, Terms

logger = logging.getLogger(__name__)


def replay_alerts(
    posts: pa.Table, timezone: str, options: Options, settings: AlertSettings, interval: timedelta
) -> Iterator[Alert]:
    """Check at every interval, from earlier posts only. An alert names a post by its row in `posts`."""
    by_day = _count_terms_by_day(posts, timezone, options)
    if len(by_day) <= constants.MIN_BASELINE_DAYS:
        raise HottopicError(
            f"The first {constants.MIN_BASELINE_DAYS} days only show what is usual, so a replay needs "
            f"more. These posts are from {len(by_day)} day{'s' * (len(by_day) != 1)}."
        )
    timed = sort_posts(
        posts.append_column("post_key", [np.arange(len(posts))]).filter(~pc.field("is_date_only"))
    )
    if not len(timed):
        raise HottopicError("These posts have no time of day, so nothing in them can be seen to break.")
    seconds = timed["created_at"].cast(pa.int64()).to_numpy() / 1e6

    def read_posts(after: datetime, until: datetime) -> pa.Table:
        first, last = np.searchsorted(seconds, [after.timestamp(), until.timestamp()], "right")
        return timed.slice(first, last - first)

    @cache
    def open_stream(today: date) -> Stream:
        history = [
            by_day[day] for ago in range(HISTORY_DAYS, 0, -1) if (day := today - timedelta(ago)) in by_day
        ]
        return Stream(read_posts, history[-constants.BASELINE_DAYS :], timezone, options, settings)

    checks = []
    step = interval.total_seconds()
    # A check with no new post since the one before has nothing to add.
    for tick in np.unique(np.ceil(seconds / step)):
        now = datetime.fromtimestamp(tick * step, UTC)
        stream = open_stream(now.astimezone(ZoneInfo(timezone)).date())
        if may_have_alerts(stream, read_posts(now - constants.WINDOW, now), now):
            checks.append((stream, now))

    raised: list[Alert] = []
    windows = (read_posts(now - constants.WINDOW, now) for _, now in checks)
    for (stream, now), terms in zip(checks, extract_terms_by_day(windows, options), strict=True):
        logger.debug("Checking %s", now.astimezone(ZoneInfo(timezone)).date())
        raised = [alert for alert in raised if now - alert.at < constants.MEMORY]
        found = find_alerts(stream, now, raised, terms)
        raised += found
        yield from found


def _count_terms_by_day(posts: pa.Table, timezone: str, options: Options) -> dict[date, TermCounts]:
    days = dict(split_days(posts, timezone))
    return dict(zip(days, map(Terms.count_posts, extract_terms_by_day(days.values(), options)), strict=True))
