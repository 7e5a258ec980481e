"""Bluesky's firehose as JSON over a WebSocket, in both of its versions."""

import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Self

import httpx
import orjson
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from hottopic.errors import HottopicError
from hottopic.sources.client.api import USER_AGENT
from hottopic.sources.client.retries import TIMEOUT_SECONDS, PassingError, raise_if_passing, retry

POSTS = "app.bsky.feed.post"
EPOCH = datetime.fromtimestamp(0, UTC)
REWIND = timedelta(minutes=1)  # events can be dropped or reordered where a replay turns live
CHUNK_FRAMES = 20_000
CHUNK_SECONDS = 2.0
FIRST_FRAME_SECONDS = 10.0
SILENCE_SECONDS = 3.0


@dataclass(frozen=True)
class Chunk:
    frames: list[bytes]
    resumed_at: datetime | None  # the time of the connection's first event, if that is in this chunk
    is_last: bool


def find_time(frames: Iterable[bytes], not_after: datetime | None = None) -> datetime | None:
    """Return when the server saw the first of the frames that has a time."""
    for frame in frames:
        try:
            event = orjson.loads(frame)
            if "payload" in event:
                seen = datetime.fromisoformat(event["payload"].get("witnessedAt") or event["payload"]["time"])
            else:
                seen = EPOCH + timedelta(microseconds=event["time_us"])
            if seen <= (not_after or seen):
                return seen
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            continue
    return None


def build_address(url: str, since: datetime) -> str:
    address = httpx.URL(url)
    # A time is a cursor in both versions. A sequence number would hold on one server only.
    parameters: dict[str, Any] = {"cursor": (since - EPOCH) // timedelta(microseconds=1)}
    parameters["collections" if "/xrpc/" in address.path else "wantedCollections"] = POSTS
    path = "/subscribe" if address.path == "/" else address.path
    scheme = address.scheme.replace("http", "ws")
    return str(address.copy_with(scheme=scheme, path=path).copy_merge_params(parameters))


class Jetstream:
    """The events from `since` to `until`, over as many connections as it takes. Some come twice."""

    def __init__(self, url: str, since: datetime, until: datetime) -> None:
        self.url, self.host, self.until = url, httpx.URL(url).netloc.decode(), until
        self.reached = self.connected_at = since
        self.rewind, self.has_caught_up = REWIND, False
        self.socket: ClientConnection | None = None
        self.closing = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.closing.close()

    def read_chunk(self) -> Chunk:
        return retry(self.read_chunk_once)

    def read_chunk_once(self) -> Chunk:
        is_first = self.socket is None
        self.socket = self.socket or self.connect()
        frames, ending = receive(self.socket, FIRST_FRAME_SECONDS if is_first else SILENCE_SECONDS)
        self.reached = max(self.reached, find_time(reversed(frames), datetime.now(UTC)) or self.reached)
        is_last = self.has_caught_up = (find_time(reversed(frames)) or self.reached) >= self.until
        if ending and not is_last:
            self.closing.close()
            self.socket = None
            has_advanced = self.reached > self.connected_at
            # Connections that drop sooner than the rewind takes to replay would never get anywhere.
            self.rewind = REWIND if has_advanced else timedelta()
            if not has_advanced and (fault := find_fault(frames, ending)):
                raise PassingError(f"{self.host} broke off: {fault}.")
            is_last = not has_advanced  # it has nothing more, even when asked afresh
        return Chunk(frames, find_time(frames) if is_first else None, is_last)

    def connect(self) -> ClientConnection:
        self.connected_at = self.reached
        try:
            return self.closing.enter_context(
                connect(
                    build_address(self.url, self.reached - self.rewind),
                    user_agent_header=USER_AGENT,
                    open_timeout=TIMEOUT_SECONDS,
                    close_timeout=0.1,  # its goodbye is queued behind all that it has yet to send
                    ping_interval=None,  # and so is its answer to a ping
                    max_size=8 << 20,
                    max_queue=2048,
                )
            )
        except InvalidStatus as error:
            status = error.response.status_code
            message = f"{self.host} answered {status}."
            raise_if_passing(status, error.response.headers, message)
            raise HottopicError(f"{message} Check that the source's url is a Jetstream server's.") from None
        except (OSError, WebSocketException) as error:
            raise PassingError(f"{self.host} cannot be reached: {error}.") from None


def receive(socket: ClientConnection, patience: float) -> tuple[list[bytes], Exception | None]:
    """Return the next frames, and what ended the stream if something did."""
    frames: list[bytes] = []
    try:
        frames.append(socket.recv(patience, decode=False))
        deadline = time.monotonic() + CHUNK_SECONDS
        while len(frames) < CHUNK_FRAMES and time.monotonic() < deadline:
            frames.append(socket.recv(SILENCE_SECONDS, decode=False))
    except (TimeoutError, ConnectionClosed) as ending:
        return frames, ending
    return frames, None


def find_fault(frames: list[bytes], ending: Exception) -> str | None:
    """Return what went wrong, or None if the stream only fell silent or was closed in good order."""
    if frames and not find_time(frames[-1:]) and b'"error"' in frames[-1]:
        return frames[-1][:200].decode(errors="replace")
    return None if isinstance(ending, TimeoutError | ConnectionClosedOK) else str(ending)
