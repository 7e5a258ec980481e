"""The private Prefect server's program: `prefect_main.py HOST PORT`, in the server's folder.

It is Prefect's own application, less the work that a restart need not repeat. It imports nothing of
hottopic, which may be on the path only in the folder where the user works.
"""

import asyncio
import gc
import os
import socket
import sqlite3
import sys
import time
import zlib
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

DATABASE = "prefect.db"
# Kept in the database's `user_version`, so that a deleted or replaced database is set up again.
RELEASE_STAMP = zlib.crc32(version("prefect").encode()) >> 1
WITHOUT_SETUP = {
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
}
USED_BY_RUNS = ("/flows", "/flow_runs", "/task_runs", "/logs", "/artifacts", "/events", "/admin")
FIRST_DELAY_SECONDS, LONGEST_DELAY_SECONDS = 0.05, 20


def open_database() -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(DATABASE, timeout=60))


def is_set_up() -> bool:
    """Whether this release of Prefect has migrated the database and registered its blocks there."""
    with open_database() as database:
        return bool(database.execute("pragma user_version").fetchone()[0] == RELEASE_STAMP)


def record_setup() -> None:
    if not is_set_up():
        with open_database() as database:
            database.execute(f"pragma user_version = {RELEASE_STAMP}")


class AdvisingQuickRetries:
    """Middleware that tells a client how soon to try again after "503 Service Unavailable".

    That is the answer when two writes to SQLite collide, which lasts milliseconds. Unadvised, a client waits
    two seconds. The advice grows while refusals follow each other, since a client tries only six times.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.delay, self.streak_ends = app, 0.0, 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_advice(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 503:
                message["headers"] = [*message["headers"], (b"retry-after", b"%.2f" % self.choose_delay())]
            await send(message)

        await self.app(scope, receive, send_with_advice)

    def choose_delay(self) -> float:
        is_in_streak = time.monotonic() < self.streak_ends
        self.delay = min(self.delay * 4, LONGEST_DELAY_SECONDS) if is_in_streak else FIRST_DELAY_SECONDS
        self.streak_ends = time.monotonic() + self.delay * 1.5 + 0.2
        return self.delay


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()
        gc.enable()
        await asyncio.to_thread(record_setup)  # it may have to wait for a transaction of this event loop


def spell_settings_once() -> None:
    """The server's settings never change, yet Prefect turns them into variables six times as it starts."""
    from prefect.settings import Settings, get_current_settings

    spell, current = Settings.to_environment_variables, get_current_settings()
    spell_current = cache(current.to_environment_variables)

    def recall(settings: Settings, *chosen: Any, **named: Any) -> dict[str, str]:
        if settings is current:
            return dict(spell_current(*chosen, **named))
        return spell(settings, *chosen, **named)

    Settings.to_environment_variables = recall  # type: ignore[assignment]


def make_app() -> ASGIApp:
    """Return Prefect's application, by short cuts. Under a release that bars one, it only starts slower."""
    os.environ["PYTHONOPTIMIZE"] = "1"  # set this late, it only turns off a dependency's run-time type checks
    from prefect.server.api import server

    with suppress(AttributeError):
        spell_settings_once()
        # FastAPI builds each router that a request is matched against, which takes half a second for all.
        routers = sorted(server.API_ROUTERS, key=lambda router: router.prefix not in USED_BY_RUNS)
        server.API_ROUTERS = tuple(routers)  # type: ignore[assignment]
    return AdvisingQuickRetries(server.create_app())


def main(host: str, port: str) -> None:
    gc.disable()  # starting makes many objects and no garbage
    if is_set_up():
        os.environ.update(WITHOUT_SETUP)
    config = uvicorn.Config(make_app(), host, int(port), log_level="warning", timeout_graceful_shutdown=2)
    Server(config).run()


if __name__ == "__main__":
    main(*sys.argv[1:3])
