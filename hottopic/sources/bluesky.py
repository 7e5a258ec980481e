"""Bluesky: every public post from Jetstream, filtered here."""

import gc
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Any

import httpx
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.containers.records import read_records
from hottopic.posts import DELETED_SCHEMA, Batch
from hottopic.sources.filters import Filters
from hottopic.sources.jetstream import POSTS, Jetstream
from hottopic.sources.source import Source, WebAddress, check_address
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit
from hottopic.store.posts.amendments import find_by_prefix

logger = logging.getLogger(__name__)

PUBLIC_URL = "https://public.api.bsky.app"
LONGEST_LULL = timedelta(minutes=5)  # the network is never this quiet, so the server has lost that time
REMEMBERED_DELETIONS = 50_000
GONE_FOR_GOOD = ("deleted", "takendown")  # an account is also deactivated while it moves to another host


@dataclass
class Events:
    wanted: list[dict[str, Any]] = field(default_factory=list)
    amendments: list[dict[str, Any]] = field(default_factory=list)  # of posts that we may or may not hold
    closed_accounts: list[str] = field(default_factory=list)
    unreadable: int = 0


class Bluesky(Source, Filters):
    url: Annotated[str, check_address("wss", "ws", "https", "http")] = "wss://jetstream.us-east.bsky.network"
    counts_url: WebAddress | None = None

    @property
    def lookup_url(self) -> str | None:
        """Bluesky's own service is asked only about posts that came from Bluesky's own Jetstream."""
        return self.counts_url or (PUBLIC_URL if httpx.URL(self.url).host.endswith(".bsky.network") else None)

    def crawl(self, visit: Visit) -> None:
        feed = Timeline(visit, self.type, self.url, self.filter_scope)
        since, clock = feed.cursor.read_until, time.monotonic()
        if (hours := (visit.started_at - since) / timedelta(hours=1)) > 2:
            logger.info(
                "%s: reading %.0f hours of the whole network. If stopped, it resumes.", visit.name, hours
            )
        deletions = DELETED_SCHEMA.empty_table()
        with Jetstream(self.url, since, visit.started_at) as stream:
            while True:
                chunk = stream.read_chunk()
                resumed_at = chunk.resumed_at and min(chunk.resumed_at, visit.started_at)
                if resumed_at and resumed_at - feed.cursor.read_until > LONGEST_LULL:
                    feed.save(read_until=resumed_at, gap=(resumed_at, "Jetstream no longer had them"))
                    since = resumed_at
                with pause_garbage_collection():
                    deletions = self.store(feed, self.sift(chunk.frames), deletions, stream.reached)
                if chunk.is_last:
                    break
                show_progress(visit, since, stream.reached, time.monotonic() - clock)
        if not stream.has_caught_up:
            logger.warning(
                "%s: the server has nothing after %s", visit.name, visit.spell_time(stream.reached)
            )

    def sift(self, frames: list[bytes]) -> Events:
        """Drop the frames that do not concern us, which is nearly all, before any is made a post."""
        events = Events()
        for raw in frames:
            try:
                frame = orjson.loads(raw)
                event = frame.get("payload", frame)
                commit = event.get("commit", event)
                if commit.get("collection") == POSTS:
                    record = commit.get("record")
                    if record and self.accepts(record["text"], record.get("langs")):
                        events.wanted.append(frame)
                    elif commit["operation"] != "create":
                        events.amendments.append(frame)
                elif "account" in event and event["account"].get("status") in GONE_FOR_GOOD:
                    events.closed_accounts.append(event["did"])
            except (ValueError, LookupError, TypeError, AttributeError):  # anyone can publish any record
                events.unreadable += 1
        return events

    def store(self, feed: Timeline, events: Events, deletions: pa.Table, reached: datetime) -> pa.Table:
        """Save the events. Takes and returns the latest deletions, whose posts may be yet to come."""
        visit = feed.visit
        visit.unreadable += events.unreadable
        wanted, amendments = read_records(events.wanted), read_records(events.amendments)
        deleted = [amendments.deleted, deletions.filter(pc.is_in(deletions["id"], wanted.posts["id"]))]
        if prefixes := [f"at://{did}/" for did in events.closed_accounts]:
            deleted.append(visit.store.call(find_by_prefix, prefixes))
            is_closed = pc.is_in(wanted.posts["author"], pa.array(events.closed_accounts))
            deleted.append(wanted.posts.filter(is_closed).select(DELETED_SCHEMA.names))
        if_held = Batch(amendments.posts, deleted=pa.concat_tables(deleted))
        feed.save(wanted, if_held=if_held, read_until=reached)
        latest_first = pa.concat_tables([amendments.deleted, deletions])
        return latest_first.slice(0, REMEMBERED_DELETIONS).combine_chunks()


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """Parsed JSON has no cycles, and searching it for them would take two fifths of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def show_progress(visit: Visit, since: datetime, reached: datetime, seconds: float) -> None:
    if reached > since:
        minutes = (visit.started_at - reached) / (reached - since) * seconds / 60
        visit.show_progress(f"read up to {visit.spell_time(reached)}, about {max(minutes, 1):.0f} min to go")
