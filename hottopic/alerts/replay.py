"""The alerts that past posts would have raised, found in memory."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert
from hottopic.alerts.check import Stream, find_alerts
from hottopic.config.alerts import AlertSettings
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.posts import sort_posts, split_days
from hottopic.preprocess.extract import extract_terms

logger = logging.getLogger(__name__)


def replay_alerts(
    posts: pa.Table, timezone: str, options: Options, settings: AlertSettings, interval: timedelta
) -> Iterator[Alert]:
    """Check at every interval, from earlier posts only. An alert names a post by its row in `posts`."""
    by_day = {day: extract_terms(some, options).count_posts() for day, some in split_days(posts, timezone)}
    if len(by_day) <= constants.MIN_HISTORY_DAYS:
        raise HottopicError(
            f"The first {constants.MIN_HISTORY_DAYS} days only show what is usual, so a replay needs "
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

    raised: list[Alert] = []
    step = interval.total_seconds()
    # A check with no new post since the one before has nothing to add.
    for tick in np.unique(np.ceil(seconds / step)):
        now = datetime.fromtimestamp(tick * step, UTC)
        today = now.astimezone(ZoneInfo(timezone)).date()
        logger.debug("Checking %s", today)
        history = [counts for day, counts in by_day.items() if 0 < (today - day).days <= HISTORY_DAYS]
        stream = Stream(read_posts, history[-constants.HISTORY_DAYS :], timezone, options, settings)
        raised = [alert for alert in raised if now - alert.at < constants.MEMORY]
        found = find_alerts(stream, now, raised)
        raised += found
        yield from found
