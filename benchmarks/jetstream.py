"""How fast Jetstream is stored, against a client that only parses the same frames.

Run `python -m benchmarks.jetstream`. A server on loopback replays made-up posts into a new database.
"""

import asyncio
import multiprocessing
import random
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.server import ServerConnection, serve

from benchmarks.scratch import enter_home
from hottopic.connecting import connect as connect_database
from hottopic.platforms.bluesky import POSTS
from hottopic.sources.bluesky import Bluesky
from hottopic.sources.visit import open_visit
from hottopic.store.collections import create_collection
from hottopic.store.database import query, transaction

EVENTS = 200_000
DELETION_EVERY = 20
KEYWORD, KEYWORD_EVERY = "ferry", 101


def make_event(number: int, at: datetime, words: list[str]) -> dict[str, Any]:
    """A post with a link card, of about 800 bytes, or the deletion of one: mostly of an older one."""
    is_deletion = number % DELETION_EVERY == DELETION_EVERY - 1
    key = number if not is_deletion else number - 7 if number % 200 == 199 else number + EVENTS
    commit: dict[str, Any] = {"rev": f"3m{number:011}", "collection": POSTS, "rkey": f"3m{key:011}"}
    commit["operation"] = "delete" if is_deletion else "create"
    if not is_deletion:
        text = " ".join(words + [KEYWORD] * (number % KEYWORD_EVERY == 0))
        card = {"uri": f"https://news.example/{number}", "title": text[:60], "description": text}
        commit["cid"] = f"bafyrei{number:052}"
        commit["record"] = {
            "$type": POSTS,
            "createdAt": at.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "langs": ["en"],
            "text": text,
            "embed": {"$type": "app.bsky.embed.external", "external": card},
        }
    did = f"did:plc:{key * 7919 % 50_021:024}"
    return {"did": did, "time_us": int(at.timestamp() * 1e6), "kind": "commit", "commit": commit}


def replay(listener: socket.socket) -> None:
    """Send every client the same frames, encoded beforehand so that the server is never the limit."""
    draw = random.Random(0)
    vocabulary = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 9))) for _ in range(20_000)]
    start = datetime.now(UTC).replace(hour=0, minute=0, second=0) - timedelta(1)
    times = [start + timedelta(milliseconds=20 * number) for number in range(EVENTS - 1)]
    times.append(datetime.now(UTC) + timedelta(hours=1))  # the replay has caught up
    events = (make_event(number, at, draw.choices(vocabulary, k=22)) for number, at in enumerate(times))
    stream = b"".join(Frame(Opcode.TEXT, orjson.dumps(event)).serialize(mask=False) for event in events)

    def send(connection: ServerConnection) -> None:
        with suppress(OSError, ConnectionClosed):
            connection.socket.sendall(stream)

    serve(send, sock=listener, compression=None, ping_interval=None).serve_forever()


async def parse_only(url: str) -> None:
    async with connect(url, max_queue=2048, open_timeout=120) as stream:
        for _ in range(EVENTS):
            orjson.loads(await stream.recv(decode=False))


def time_parsing(url: str) -> float:
    start = time.perf_counter()
    asyncio.run(parse_only(url))
    return time.perf_counter() - start


def time_crawl(url: str, collection: str, keywords: list[str]) -> tuple[float, int]:
    """Return the seconds taken and the number of posts in the database afterwards."""
    with transaction() as connection:
        create_collection(connection, collection, "UTC", "peaks")
    start = time.perf_counter()
    with open_visit(collection, "bluesky") as visit:
        Bluesky(type="bluesky", url=url, keywords=keywords, languages=["en"]).crawl(visit)
    seconds = time.perf_counter() - start
    with transaction() as connection:
        stored = query(connection, "select count(*) from posts where collection = :name", name=collection)
        return seconds, stored.scalar_one()


def main() -> None:
    enter_home()
    connect_database(may_create=True)
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
    multiprocessing.Process(target=replay, args=(listener,), daemon=True).start()
    parsing = min(time_parsing(url) for _ in range(3))  # the first also waits for the server

    print("| client | frames a second | of parsing only | posts stored | posts stored a second |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| parsing only | {EVENTS / parsing:,.0f} | 1.00 | | |")
    for name, keywords in (("every post", []), ("one keyword", [KEYWORD])):
        seconds, stored = time_crawl(url, name, keywords)
        rates = f"{EVENTS / seconds:,.0f} | {parsing / seconds:.2f}"
        print(f"| hottopic, {name} | {rates} | {stored:,} | {stored / seconds:,.0f} |")


if __name__ == "__main__":
    main()
