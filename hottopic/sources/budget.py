"""A daily allowance of posts or calls, spread over the day so that its first hours do not use it up."""

from datetime import datetime, time, timedelta, tzinfo

from hottopic.sources.visit import Visit
from hottopic.store.crawls.budgets import spend

DAY = timedelta(days=1)
DAILY_CRAWL = timedelta(hours=20)  # a crawl this long after the last is taken for the day's only one


class Budget:
    """What a source may still spend on the day of a crawl. The day begins at midnight in `zone`."""

    def __init__(self, visit: Visit, daily: int, zone: tzinfo) -> None:
        self.visit, self.daily = visit, daily
        self.day = visit.started_at.astimezone(zone).date()
        self.time_left = datetime.combine(self.day, time(), zone) + DAY - visit.started_at
        self.charge(0)  # loads `left`

    def charge(self, amount: int) -> None:
        """Spend the amount, or get a negative one back. It is stored at once, so a kill cannot lose it."""
        self.left = self.daily - self.visit.store.call(spend, self.visit.name, self.day, amount)

    def allow(self, unread: timedelta | None, least: int, head_start: int = 0) -> int:
        """Return what this crawl may spend: 0, or at least `least`. The rest is for the day's later crawls.

        Parameters
        ----------
        unread
            How much time the crawl has to cover, or None for a first crawl.
        least
            The smallest amount that is of any use.
        head_start
            What is available from midnight on, without being spread.
        """
        if self.left < least:
            return 0
        if unread is None or unread >= DAILY_CRAWL:
            return self.left
        ahead_of_schedule = self.left - (self.daily - head_start) * (self.time_left / DAY)
        # After a crawl that had much to catch up on, what is left is shared evenly by the time that is left.
        even_share = self.left * unread / (unread + self.time_left)
        if ahead_of_schedule <= 0 and even_share < least:
            return 0
        return int(max(ahead_of_schedule, even_share, least))
