"""A sequence of posts that is read over many crawls, and the rules by which its posts are stored."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from hottopic.fingerprint import fingerprint
from hottopic.posts import COUNTS, Batch
from hottopic.sources.visit import Visit
from hottopic.store.crawls.cursors import find_newest_post, load_positions, save_position
from hottopic.store.crawls.gaps import Gap, close_gaps, record_gap
from hottopic.store.posts.amendments import keep_columns, keep_held
from hottopic.store.posts.saving import save_batch

logger = logging.getLogger(__name__)

LONGEST_DELAY = timedelta(days=2)  # between a post's declared time and its arrival
CLOCK_ERROR = timedelta(minutes=10)
EDITABLE = ["text", "lang", "handle", "restriction", *COUNTS]
END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)


class Cursor(BaseModel):
    began_at: datetime  # what the first crawl reached back to
    read_until: datetime  # every earlier post is stored, or is in a gap
    newest_at: datetime | None = None  # of the posts read; unlike the above, it is not from our clock
    marks: dict[str, Any] = {}  # the platform's own ids and page tokens

    @property
    def surely_read_until(self) -> datetime:
        """Like `read_until`, but right even if the clock was ahead during an earlier crawl."""
        return min(self.read_until, self.newest_at or self.read_until)


class Timeline:
    """A sequence of posts with a cursor of its own.

    Parameters
    ----------
    visit
        The crawl that reads it.
    platform
        The platform of its posts.
    scope
        Everything else that decides which posts are in it. Another scope gets a new cursor.
    """

    def __init__(self, visit: Visit, platform: str, *scope: object) -> None:
        self.visit, self.scope = visit, fingerprint(platform, *scope)
        self.cursor = Cursor(began_at=visit.reaches_back_to, read_until=visit.reaches_back_to)
        self._was_ahead = False
        saved = visit.store.call(load_positions, [self.scope]).get(self.scope)
        if saved and not visit.is_first_look:
            self.cursor = Cursor(**saved)
            if self.cursor.read_until > visit.started_at + CLOCK_ERROR:
                self._rewind(platform)
        visit.progress[self.scope] = self.cursor.read_until

    @property
    def marks(self) -> dict[str, Any]:
        return self.cursor.marks

    def save(
        self,
        batch: Batch | None = None,
        *,
        if_held: Batch | None = None,
        read_until: datetime | None = None,
        marks: dict[str, Any] | None = None,
        gap: tuple[datetime, str] | None = None,
    ) -> None:
        """Store posts and move the cursor, all or nothing.

        Parameters
        ----------
        batch
            The posts that belong to the timeline.
        if_held
            Edits and deletions, which count only for posts that are stored already.
        read_until, marks
            The cursor's new values, if they change.
        gap
            The end of a span of missing posts that begins at the cursor, and why they are missing.
        """
        visit, store, before = self.visit, self.visit.store, self.cursor
        batch, if_held = batch or Batch(), if_held or Batch()
        # A backdated post must not add a day long past. If it edits a stored post, its text is taken.
        is_timely = pc.field("created_at") >= max(before.began_at, before.surely_read_until - LONGEST_DELAY)
        edits = keep_columns(pa.concat_tables([batch.posts.filter(~is_timely), if_held.posts]), EDITABLE)
        timely = correct_future_times(batch.posts.filter(is_timely))
        known_times = [
            before.newest_at or before.read_until,
            pc.max(timely["created_at"]).as_py(),
            gap and gap[0],
        ]
        after = Cursor(
            began_at=before.began_at,
            read_until=max(before.read_until, read_until or before.read_until),
            newest_at=max(filter(None, known_times)),
            marks=before.marks if marks is None else marks,
        )
        with store.atomically():
            new_posts = 0
            if len(timely) or len(batch.deleted):
                new_posts = store.call(save_batch, Batch(timely, deleted=batch.deleted))
            amend_posts(visit, Batch(edits, deleted=if_held.deleted))
            if not visit.is_first_look:
                self._save_cursor(after, gap)
        self.cursor, self._was_ahead = after, False
        visit.progress[self.scope] = after.read_until
        visit.new_posts += new_posts
        visit.unreadable += len(batch.skipped)

    def _save_cursor(self, cursor: Cursor, gap: tuple[datetime, str] | None) -> None:
        store, source, since = self.visit.store, self.visit.name, self.cursor.read_until
        if self._was_ahead:
            store.call(close_gaps, source, since, END_OF_TIME)
        if gap and gap[0] > since:
            store.call(record_gap, Gap(source, since, *gap))
        store.call(save_position, self.scope, cursor.model_dump(mode="json"))

    def _rewind(self, platform: str) -> None:
        """Move a cursor that was saved while the clock was ahead back to the last post that it has read.

        Its marks are dropped, because they may have moved past posts that were taken for too old.
        """
        visit, cursor = self.visit, self.cursor
        resume_at = cursor.newest_at
        if resume_at is None or resume_at > visit.started_at:
            newest_stored = visit.store.call(find_newest_post, platform, visit.started_at)
            resume_at = min(newest_stored or visit.reaches_back_to, visit.reaches_back_to)
        if cursor.began_at > visit.started_at:  # the first crawl was that one
            resume_at = visit.reaches_back_to
        logger.warning(
            "%s: the clock has gone back from %s, so posts since %s are read again",
            visit.name,
            *map(visit.spell_time, (cursor.read_until, resume_at)),
        )
        self.cursor = Cursor(began_at=min(cursor.began_at, resume_at), read_until=resume_at)
        self._was_ahead = True


def amend_posts(visit: Visit, batch: Batch) -> None:
    """Apply what the batch says of stored posts, and ignore the rest of it."""
    if len(batch.posts) or len(batch.deleted):
        with visit.store.atomically():
            visit.store.call(save_batch, visit.store.call(keep_held, batch))


def correct_future_times(posts: pa.Table) -> pa.Table:
    """Give a post that claims to be from the future the time at which it was seen."""
    is_future = pc.greater(posts["created_at"], pc.add(posts["seen_at"], CLOCK_ERROR))
    corrected = pc.if_else(is_future, posts["seen_at"], posts["created_at"])
    return posts.set_column(posts.schema.get_field_index("created_at"), "created_at", corrected)
