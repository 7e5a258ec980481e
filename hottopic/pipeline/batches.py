"""Grouping small days, for which Prefect's bookkeeping would take longer than the stages."""

from dataclasses import dataclass
from datetime import date

from hottopic.config.day_counts import OPEN_DAYS
from hottopic.config.options import Options

SMALL_DAY_POSTS = 10_000
BATCH_POSTS = 50_000
BATCH_DAYS = 100


@dataclass(frozen=True)
class DayBatch:
    """Days that are analysed in one task, the earliest first, or a single day that has a run of its own."""

    days: list[date]
    options: Options
    posts: int
    is_stale: bool = True  # False for a day that is due only because it is open

    @property
    def is_shared(self) -> bool:
        return len(self.days) > 1

    @property
    def span(self) -> str:
        return f"{self.days[0]} to {self.days[-1]}" if self.is_shared else str(self.days[0])


def batch_days(singles: list[DayBatch], most_posts: int = BATCH_POSTS) -> list[DayBatch]:
    """Join neighbouring small days, up to `most_posts` in a batch, and keep their order.

    So few days as a scheduled run has are left single, since a run of its own shows more of a day.
    """
    if len(singles) <= OPEN_DAYS:
        return singles
    batches = singles[:1]
    for single in singles[1:]:
        last = batches[-1]
        if _may_join(last, single) and last.posts + single.posts <= most_posts:
            batches[-1] = DayBatch(last.days + single.days, last.options, last.posts + single.posts)
        else:
            batches.append(single)
    return batches


def _may_join(batch: DayBatch, single: DayBatch) -> bool:
    return (
        single.posts < SMALL_DAY_POSTS
        and (batch.is_shared or batch.posts < SMALL_DAY_POSTS)
        and len(batch.days) < BATCH_DAYS
        and batch.options == single.options
        and batch.days[-1] < single.days[0]
    )
