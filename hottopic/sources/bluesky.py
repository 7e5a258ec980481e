"""Bluesky: every public post from Jetstream, filtered here."""

import logging
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Any, ClassVar

import httpx
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.containers.records import pause_garbage_collection, read_records
from hottopic.platforms.bluesky import POSTS
from hottopic.platforms.platform import as_record
from hottopic.posts import DELETED_SCHEMA, Batch
from hottopic.sources.bluesky_lookups import check_posts, fetch_counts
from hottopic.sources.client.api import Api
from hottopic.sources.filters import Filters, describe_card
from hottopic.sources.jetstream import Event, Jetstream
from hottopic.sources.source import Source, WebAddress, check_address
from hottopic.sources.timeline import Timeline
from hottopic.sources.visit import Visit
from hottopic.store.crawls.quotes import list_beside_adult, list_quoted
from hottopic.store.posts.amendments import find_by_prefix

logger = logging.getLogger(__name__)

PUBLIC_URL = "https://public.api.bsky.app"
LONGEST_LULL = timedelta(minutes=5)  # the network is never this quiet, so a longer jump is a gap
REMEMBERED_DELETIONS = 50_000
MOST_BESIDE_ADULT = 2_500  # 100 requests
GONE_FOR_GOOD = ("deleted", "takendown")  # an account is also deactivated while it moves to another host


@dataclass
class Events:
    wanted: list[dict[str, Any]] = field(default_factory=list)
    amendments: list[dict[str, Any]] = field(default_factory=list)  # of posts that we may or may not hold
    closed_accounts: list[str] = field(default_factory=list)
    unreadable: int = 0


class Bluesky(Source, Filters):
    has_first_look: ClassVar[bool] = True
    checks_quotes: ClassVar[bool] = True

    url: Annotated[str, check_address("wss", "ws", "https", "http")] = "wss://jetstream.us-east.bsky.network"
    counts_url: WebAddress | None = None

    @property
    def lookup_url(self) -> str | None:
        """Bluesky's own service is asked only about posts that came from Bluesky's own Jetstream."""
        return self.counts_url or (PUBLIC_URL if httpx.URL(self.url).host.endswith(".bsky.network") else None)

    def crawl(self, visit: Visit) -> None:
        timeline = Timeline(visit, self.type, self.url, self.filter_scope)
        since, clock = timeline.cursor.read_until, time.monotonic()
        if (hours := (visit.started_at - since) / timedelta(hours=1)) > 2:
            logger.info(
                "%s: reading %.0f hours of the whole network. If stopped, it resumes.", visit.name, hours
            )
        deletions = DELETED_SCHEMA.empty_table()
        last_event = Event(**timeline.marks) if timeline.marks else None
        with Jetstream(self.url, since, visit.started_at, last_event) as stream:
            while True:
                chunk = stream.read_chunk()
                resumed_at = chunk.resumed_at and min(chunk.resumed_at, visit.started_at)
                if resumed_at and resumed_at - timeline.cursor.read_until > LONGEST_LULL:
                    timeline.save(read_until=resumed_at, gap=(resumed_at, "Jetstream no longer had them"))
                    since = resumed_at
                with pause_garbage_collection():
                    deletions = self.store(timeline, self.sift(chunk.frames), deletions, stream)
                if chunk.is_last:
                    return
                show_progress(visit, since, stream.reached, time.monotonic() - clock)

    def look_up(self, visit: Visit, is_first_round: bool) -> None:
        with Api(str(self.lookup_url)) as api:
            check_posts(
                api, visit, visit.store.call(list_quoted, self.type, includes_looked_up=is_first_round)
            )
            # A wave of adult posts would otherwise lose only its quotes, and stay a topic under its name.
            suspects = visit.store.call(list_beside_adult, self.type, MOST_BESIDE_ADULT)
            check_posts(api, visit, suspects, may_all_be_gone=True)
            fetch_counts(api, visit)

    def find_unquotable(self, visit: Visit, ids: list[str]) -> set[str]:
        uris = [id for id in ids if id.startswith("at://")]
        try:
            with Api(str(self.lookup_url)) as api:
                return set(uris) - check_posts(api, visit, uris)
        except HottopicError as error:
            logger.warning("%s: cannot look up labels: %s", visit.name, error)
            return set(uris)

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
                    if record and self.accepts(record["text"], record.get("langs"), find_card(record)):
                        events.wanted.append(frame)
                    elif commit["operation"] != "create":
                        events.amendments.append(frame)
                elif "account" in event and event["account"].get("status") in GONE_FOR_GOOD:
                    events.closed_accounts.append(event["did"])
            except (ValueError, LookupError, TypeError, AttributeError):  # anyone can publish any record
                events.unreadable += 1
        return events

    def store(self, timeline: Timeline, events: Events, deletions: pa.Table, stream: Jetstream) -> pa.Table:
        """Save the events. Takes and returns the latest deletions, since one can arrive before its post."""
        visit = timeline.visit
        visit.unreadable += events.unreadable
        wanted, amendments = read_records(events.wanted), read_records(events.amendments)
        deleted = [amendments.deleted, deletions.filter(pc.is_in(deletions["id"], wanted.posts["id"]))]
        if prefixes := [f"at://{did}/" for did in events.closed_accounts]:
            deleted.append(visit.store.call(find_by_prefix, prefixes))
            is_closed = pc.is_in(wanted.posts["author"], pa.array(events.closed_accounts))
            deleted.append(wanted.posts.filter(is_closed).select(DELETED_SCHEMA.names))
        if_held = Batch(amendments.posts, deleted=pa.concat_tables(deleted))
        marks = stream.last_event.model_dump(mode="json") if stream.last_event else {}
        timeline.save(wanted, if_held=if_held, read_until=stream.reached, marks=marks)
        latest_first = pa.concat_tables([amendments.deleted, deletions])
        return latest_first.slice(0, REMEMBERED_DELETIONS).combine_chunks()


def find_card(record: dict[str, Any]) -> str:
    """Return the words on the post's link card. Beside a quoted post, it lies one level deeper."""
    embed = as_record(record.get("embed"))
    return describe_card(as_record(embed.get("media", embed)).get("external")) if embed else ""


def show_progress(visit: Visit, since: datetime, reached: datetime, seconds: float) -> None:
    if reached > since:
        minutes = (visit.started_at - reached) / (reached - since) * seconds / 60
        visit.show_progress(f"read up to {visit.spell_time(reached)}, about {max(minutes, 1):.0f} min to go")
