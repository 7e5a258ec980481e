"""One crawl of one source: its lock, its cursors, and the rules by which its posts are stored."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel
from sqlalchemy import Connection

from hottopic.fingerprint import fingerprint
from hottopic.posts import COUNTS, Batch
from hottopic.store.collections import Collection, find_collection
from hottopic.store.crawls.cursors import load_positions, lock_source, save_position
from hottopic.store.crawls.gaps import Gap, record_gap
from hottopic.store.database import find_database_url, open_migrated_engine
from hottopic.store.posts.amendments import keep_columns, keep_held
from hottopic.store.posts.saving import save_batch

logger = logging.getLogger(__name__)

LONGEST_DELAY = timedelta(days=2)  # between a post's declared time and its arrival
CLOCK_ERROR = timedelta(minutes=10)
EDITABLE = ["text", "lang", *COUNTS]


@dataclass
class Visit:
    connection: Connection
    collection: Collection
    name: str
    token: str | None = field(default=None, repr=False)
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    new_posts: int = 0
    unreadable: int = 0

    def find_midnight(self, days_ago: int) -> datetime:
        zone = ZoneInfo(self.collection.timezone)
        day = self.started_at.astimezone(zone).date() - timedelta(days_ago)
        return datetime.combine(day, time(), zone).astimezone(UTC)

    def spell_time(self, moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(self.collection.timezone)):%Y-%m-%d %H:%M}"

    def show_progress(self, detail: str) -> None:
        logger.debug("%s: %s new posts, %s", self.name, f"{self.new_posts:,}", detail)


@contextmanager
def open_visit(collection: str, name: str, token: str | None = None) -> Iterator[Visit]:
    """Wait to be the source's only crawler.

    The connection that holds the lock does all the writing, so a crawl that has lost it cannot go on.
    """
    with open_migrated_engine(find_database_url()).connect() as connection:
        try:
            with connection.begin():
                owner = find_collection(connection, collection)
                if not lock_source(connection, owner, name, wait=False):
                    logger.info("%s: waiting for another crawl of it to end", name)
                    lock_source(connection, owner, name, wait=True)
            yield Visit(connection, owner, name, token)
        finally:
            connection.invalidate()  # the pool would keep it open, and the lock with it


class Cursor(BaseModel):
    began_at: datetime  # what the first crawl reached back to
    read_until: datetime  # everything before this is stored, or is in a gap
    marks: dict[str, str] = {}  # the platform's own ids and page tokens


class Feed:
    """A sequence of posts with a cursor of its own. `scope` is all that decides which posts are in it."""

    def __init__(self, visit: Visit, *scope: object) -> None:
        self.visit, self.scope = visit, fingerprint(*scope)
        with visit.connection.begin():
            saved = load_positions(visit.connection, visit.collection, [self.scope])
        yesterday = visit.find_midnight(days_ago=1)
        self.cursor = Cursor(**saved.get(self.scope, {"began_at": yesterday, "read_until": yesterday}))

    def save(
        self,
        batch: Batch | None = None,
        *,
        if_held: Batch | None = None,
        read_until: datetime | None = None,
        marks: dict[str, str] | None = None,
        gap: tuple[datetime, str] | None = None,
    ) -> None:
        """Store posts and move the cursor, all or nothing.

        `if_held` has edits and deletions of posts that may not be ours. A gap runs from the cursor
        to the time given, for the reason given.
        """
        visit, before = self.visit, self.cursor
        connection, collection = visit.connection, visit.collection
        batch, if_held = batch or Batch(), if_held or Batch()
        after = Cursor(
            began_at=before.began_at,
            read_until=max(before.read_until, read_until or before.read_until),
            marks=before.marks if marks is None else marks,
        )
        # A backdated post makes no new day. If it is the edit of one that we hold, its text is taken.
        earliest = max(before.began_at, before.read_until - LONGEST_DELAY)
        is_timely = pc.field("created_at") >= earliest
        edits = keep_columns(pa.concat_tables([batch.posts.filter(~is_timely), if_held.posts]), EDITABLE)
        timely = Batch(correct_future_times(batch.posts.filter(is_timely)), deleted=batch.deleted)
        with connection.begin():
            new_posts = save_batch(connection, collection, timely)
            amendments = keep_held(connection, collection, Batch(edits, deleted=if_held.deleted))
            save_batch(connection, collection, amendments)
            if gap and gap[0] > before.read_until:
                record_gap(connection, collection, Gap(visit.name, before.read_until, *gap))
                span = map(visit.spell_time, (before.read_until, gap[0]))
                logger.warning("%s: posts from %s to %s are missing: %s", visit.name, *span, gap[1])
            save_position(connection, collection, self.scope, after.model_dump(mode="json"))
        self.cursor = after
        visit.new_posts += new_posts
        visit.unreadable += len(batch.skipped)


def correct_future_times(posts: pa.Table) -> pa.Table:
    """Give a post that claims to be from the future the time at which it was seen."""
    is_future = pc.greater(posts["created_at"], pc.add(posts["seen_at"], CLOCK_ERROR))
    corrected = pc.if_else(is_future, posts["seen_at"], posts["created_at"])
    return posts.set_column(posts.schema.get_field_index("created_at"), "created_at", corrected)
