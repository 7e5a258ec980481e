"""Bluesky's firehose as JSON over a WebSocket, in both of its versions."""

import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, Self
from urllib.request import getproxies, proxy_bypass

import httpx
import orjson
from pydantic import BaseModel
from websockets.exceptions import (
    ConnectionClosed,
    ConnectionClosedOK,
    InvalidProxy,
    InvalidStatus,
    WebSocketException,
)
from websockets.sync.client import ClientConnection, connect

from hottopic.errors import HottopicError
from hottopic.platforms.bluesky import POSTS
from hottopic.sources.client.api import USER_AGENT
from hottopic.sources.client.retries import TIMEOUT_SECONDS, TransientError, raise_if_transient, retry

EPOCH = datetime.fromtimestamp(0, UTC)
REWIND = timedelta(minutes=1)  # events can be dropped or reordered where a replay turns live
CHUNK_FRAMES = 20_000
CHUNK_SECONDS = 2.0
FIRST_FRAME_SECONDS = 10.0
SILENCE_SECONDS = 3.0
SEQUENCE_TOLERANCE = timedelta(seconds=5)
PACE_SECONDS = 60.0
LIVE_PACE = 1.2  # seconds of the stream for each second of reading, below which it is live, not a replay


class Event(BaseModel):
    """An event's place in the stream."""

    seen_at: datetime  # by the server
    sequence: int | None = None  # older servers have none


@dataclass(frozen=True)
class Received:
    frames: list[bytes]
    resumed_at: datetime | None = None  # the time of the connection's first event, if that is in this chunk
    is_last: bool = False


class Jetstream:
    """The events from `since` to `until`, over as many connections as it takes. Some come twice.

    It resumes by the sequence number of `last_event` where there is one. That is exact, whereas a server
    that is given a time may start up to an hour earlier.
    """

    def __init__(self, url: str, since: datetime, until: datetime, last_event: Event | None = None) -> None:
        self.url, self.host, self.until = url, httpx.URL(url).netloc.decode(), until
        self.reached, self.last_event = since, last_event
        self.rewind = REWIND
        self.socket: ClientConnection | None = None
        self.closing = ExitStack()
        self.connected_at = self.position
        self.pace_mark: tuple[float, datetime] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.disconnect()

    @property
    def sequence(self) -> int | None:
        return self.last_event.sequence if self.last_event else None

    @property
    def position(self) -> tuple[datetime, int | None]:
        return self.reached, self.sequence

    def read_chunk(self) -> Received:
        return retry(self.read_chunk_once)

    def read_chunk_once(self) -> Received:
        is_first = self.socket is None
        self.socket = self.socket or self.connect()
        frames, ending = receive(self.socket, FIRST_FRAME_SECONDS if is_first else SILENCE_SECONDS)
        first, last = find_event(frames), find_event(reversed(frames))
        if is_first and self.has_lost_sequence(first, ending):
            self.disconnect()
            self.last_event = None
            return Received([])
        self.last_event = last or self.last_event
        if past := find_event(reversed(frames), not_after=datetime.now(UTC)):
            self.reached = max(self.reached, past.seen_at)
        is_last = bool(last and (last.seen_at >= self.until or self.is_at_live_pace(last)))
        if ending and not is_last:
            self.disconnect()
            has_advanced = self.position != self.connected_at
            # Connections that drop sooner than the rewind takes to replay would never get anywhere.
            self.rewind = REWIND if has_advanced else timedelta()
            if not has_advanced and (fault := find_fault(frames, ending)):
                raise TransientError(f"{self.host} broke off: {fault}.")
            is_last = not has_advanced  # it has nothing more, even on a new connection
        return Received(frames, first.seen_at if first and is_first else None, is_last)

    def has_lost_sequence(self, first: Event | None, ending: Exception | None) -> bool:
        """Whether the server did not resume at our sequence number, as when it has renumbered its events."""
        if not self.last_event or self.sequence is None:
            return False
        if first is None:
            return isinstance(ending, TimeoutError)
        return first.seen_at > self.last_event.seen_at + SEQUENCE_TOLERANCE

    def is_at_live_pace(self, last: Event) -> bool:
        """Whether the stream has lately moved no faster than the clock, so that reading on cannot catch up.

        That happens if the server lags behind the network, or if our clock is ahead.
        """
        now = time.monotonic()
        marked_at, marked_event = self.pace_mark = self.pace_mark or (now, last.seen_at)
        if now - marked_at < PACE_SECONDS:
            return False
        self.pace_mark = now, last.seen_at
        return (last.seen_at - marked_event).total_seconds() < LIVE_PACE * (now - marked_at)

    def connect(self) -> ClientConnection:
        self.connected_at, self.pace_mark = self.position, None
        microseconds = (self.reached - self.rewind - EPOCH) // timedelta(microseconds=1)
        address = build_address(self.url, self.sequence or microseconds)
        try:
            return self.closing.enter_context(
                connect(
                    address,
                    proxy=choose_proxy(address),
                    user_agent_header=USER_AGENT,
                    open_timeout=TIMEOUT_SECONDS,
                    # The server's answers to a close and to a ping queue behind all that it has yet to send.
                    close_timeout=0.1,
                    ping_interval=None,
                    max_size=8 << 20,
                    max_queue=2048,
                )
            )
        except InvalidStatus as error:
            status = error.response.status_code
            # CursorTooOld. Given a time that is too old, the server starts at its oldest event instead.
            if status == 400 and self.sequence:
                self.last_event = None
                return self.connect()
            message = f"{self.host} answered {status}."
            raise_if_transient(status, error.response.headers, message)
            raise HottopicError(f"{message} Check that the source's url is a Jetstream server's.") from None
        except InvalidProxy as error:  # its own message has the proxy's password
            raise HottopicError(
                f"The proxy that the environment names cannot be used: {error.msg}."
            ) from None
        except (OSError, WebSocketException) as error:
            raise TransientError(f"{self.host} cannot be reached: {error}.") from None

    def disconnect(self) -> None:
        self.closing.close()
        self.socket = None


def build_address(url: str, cursor: int) -> str:
    """Both versions tell by a cursor's size whether it is a sequence number or a time in microseconds."""
    address = httpx.URL(url)
    parameters = {
        "cursor": str(cursor),
        "collections" if "/xrpc/" in address.path else "wantedCollections": POSTS,
    }
    path = "/subscribe" if address.path == "/" else address.path
    scheme = address.scheme.replace("http", "ws")
    return str(address.copy_with(scheme=scheme, path=path).copy_merge_params(parameters))


def choose_proxy(address: str) -> str | Literal[True]:
    """Return ALL_PROXY where it applies, which websockets does not read, or True to let websockets choose."""
    url, proxies = httpx.URL(address), getproxies()
    more_specific = {url.scheme, url.scheme.replace("ws", "http"), "https", "socks"}
    if "all" not in proxies or more_specific & proxies.keys() or proxy_bypass(url.netloc.decode()):
        return True
    # As with httpx, the proxy resolves host names, and one with no scheme speaks HTTP.
    proxy = proxies["all"].replace("socks5://", "socks5h://", 1)
    return proxy if "://" in proxy else f"http://{proxy}"


def find_event(frames: Iterable[bytes], not_after: datetime | None = None) -> Event | None:
    """Return the place of the first frame that has a time."""
    for frame in frames:
        try:
            parsed = orjson.loads(frame)
            if payload := parsed.get("payload"):
                written = payload.get("witnessedAt") or payload["time"]
                seen_at, sequence = datetime.fromisoformat(written).astimezone(UTC), payload.get("seq")
            else:
                seen_at, sequence = EPOCH + timedelta(microseconds=parsed["time_us"]), parsed.get("cursor")
            if seen_at <= (not_after or seen_at):
                return Event(seen_at=seen_at, sequence=sequence or None)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            continue
    return None


def receive(socket: ClientConnection, first_timeout: float) -> tuple[list[bytes], Exception | None]:
    """Return the next frames, and what ended the stream if something did."""
    frames: list[bytes] = []
    try:
        frames.append(socket.recv(first_timeout, decode=False))
        deadline = time.monotonic() + CHUNK_SECONDS
        while len(frames) < CHUNK_FRAMES and time.monotonic() < deadline:
            frames.append(socket.recv(SILENCE_SECONDS, decode=False))
    except (TimeoutError, ConnectionClosed) as ending:
        return frames, ending
    return frames, None


def find_fault(frames: list[bytes], ending: Exception) -> str | None:
    """Return what went wrong, or None if the stream only fell silent or was closed in good order."""
    if frames and not find_event(frames[-1:]) and b'"error"' in frames[-1]:
        return frames[-1][:200].decode(errors="replace")
    return None if isinstance(ending, TimeoutError | ConnectionClosedOK) else str(ending)
