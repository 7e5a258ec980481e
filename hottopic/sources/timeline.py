"""A sequence of posts that is read over many crawls, and the rules by which its posts are stored."""

import logging
from datetime import datetime, timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel

from hottopic.fingerprint import fingerprint
from hottopic.posts import COUNTS, Batch
from hottopic.sources.visit import Visit
from hottopic.store.crawls.cursors import load_positions, save_position
from hottopic.store.crawls.gaps import Gap, record_gap
from hottopic.store.posts.amendments import keep_columns, keep_held
from hottopic.store.posts.saving import save_batch

logger = logging.getLogger(__name__)

LONGEST_DELAY = timedelta(days=2)  # between a post's declared time and its arrival
CLOCK_ERROR = timedelta(minutes=10)
EDITABLE = ["text", "lang", "handle", "restriction", *COUNTS]


class Cursor(BaseModel):
    began_at: datetime  # what the first crawl reached back to
    read_until: datetime  # everything before this is stored, or is in a gap
    marks: dict[str, Any] = {}  # the platform's own ids and page tokens


class Timeline:
    """A sequence of posts with a cursor of its own. `scope` is all that decides which posts are in it."""

    def __init__(self, visit: Visit, *scope: object) -> None:
        self.visit, self.scope = visit, fingerprint(*scope)
        saved = visit.store.call(load_positions, [self.scope])
        yesterday = visit.find_midnight(days_ago=1)
        self.cursor = Cursor(**saved.get(self.scope, {"began_at": yesterday, "read_until": yesterday}))
        visit.progress[self.scope] = self.cursor.read_until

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

        `if_held` has edits and deletions of posts that may not be ours. A gap runs from the cursor
        to the time given, for the reason given.
        """
        visit, store, before = self.visit, self.visit.store, self.cursor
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
        with store.atomically():
            new_posts = store.call(save_batch, timely)
            store.call(save_batch, store.call(keep_held, Batch(edits, deleted=if_held.deleted)))
            if gap and gap[0] > before.read_until:
                store.call(record_gap, Gap(visit.name, before.read_until, *gap))
                span = map(visit.spell_time, (before.read_until, gap[0]))
                logger.warning("%s: posts from %s to %s are missing: %s", visit.name, *span, gap[1])
            store.call(save_position, self.scope, after.model_dump(mode="json"))
        self.cursor = after
        visit.progress[self.scope] = after.read_until
        visit.new_posts += new_posts
        visit.unreadable += len(batch.skipped)


def correct_future_times(posts: pa.Table) -> pa.Table:
    """Give a post that claims to be from the future the time at which it was seen."""
    is_future = pc.greater(posts["created_at"], pc.add(posts["seen_at"], CLOCK_ERROR))
    corrected = pc.if_else(is_future, posts["seen_at"], posts["created_at"])
    return posts.set_column(posts.schema.get_field_index("created_at"), "created_at", corrected)
