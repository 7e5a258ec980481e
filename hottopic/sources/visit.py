"""One crawl of one source."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hottopic.store.collections import Collection
from hottopic.store.crawls.local_days import find_day, find_start
from hottopic.store.crawls.source_store import SourceStore, open_source_store

logger = logging.getLogger(__name__)

FIRST_LOOK = timedelta(hours=1)
LONGEST_LAG = timedelta(minutes=15)  # a crawl that ends further behind than this has stalled


@dataclass
class Visit:
    """What a source needs during a crawl, and what the crawl has achieved so far."""

    store: SourceStore
    name: str
    token: str | None = field(default=None, repr=False)
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    is_first_look: bool = False  # then only the latest hour is read, and no cursor is saved
    new_posts: int = 0
    unreadable: int = 0
    progress: dict[str, datetime] = field(default_factory=dict)  # how far each timeline is read, by scope
    lags_on_purpose: bool = False  # as a source does that waits for its budget

    @property
    def collection(self) -> Collection:
        return self.store.collection

    @property
    def read_until(self) -> datetime | None:
        """The moment up to which all of the source's timelines are read."""
        return min(self.progress.values(), default=None)

    @property
    def is_stalled(self) -> bool:
        lag = self.started_at - (self.read_until or self.started_at)
        return lag > LONGEST_LAG and not self.lags_on_purpose

    @property
    def reaches_back_to(self) -> datetime:
        """Where a timeline that has no cursor begins."""
        if self.is_first_look:
            return self.started_at - FIRST_LOOK
        return find_start(self.collection, find_day(self.collection, self.started_at) - timedelta(1))

    def spell_time(self, moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(self.collection.timezone)):%Y-%m-%d %H:%M}"

    def show_progress(self, detail: str) -> None:
        logger.debug("%s: %s new posts, %s", self.name, f"{self.new_posts:,}", detail)


@contextmanager
def open_visit(collection: str, name: str, work: str = "") -> Iterator[Visit]:
    """Begin a crawl, or other `work`, once no other process is doing the same for that source."""
    with open_source_store(collection, f"{name} {work}".strip()) as store:
        yield Visit(store, name)
