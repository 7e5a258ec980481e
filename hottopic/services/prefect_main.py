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
import zlib
from contextlib import closing, suppress
from importlib.metadata import version

import uvicorn

DATABASE = "prefect.db"
# Kept in the database's `user_version`, so that a deleted or replaced database is set up again.
RELEASE_STAMP = zlib.crc32(version("prefect").encode()) >> 1
WITHOUT_SETUP = {
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
}
USED_BY_RUNS = ("/flows", "/flow_runs", "/task_runs", "/logs", "/artifacts", "/events")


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


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()
        gc.enable()
        await asyncio.to_thread(record_setup)  # it may have to wait for a transaction of this event loop


def main(host: str, port: str) -> None:
    gc.disable()  # starting makes many objects and no garbage
    if is_set_up():
        os.environ.update(WITHOUT_SETUP)
    from prefect.server.api import server

    # FastAPI builds each router that a request is matched against, which takes half a second for them all.
    with suppress(AttributeError):
        routers = sorted(server.API_ROUTERS, key=lambda router: router.prefix not in USED_BY_RUNS)
        server.API_ROUTERS = tuple(routers)  # type: ignore[assignment]
    app = server.create_app()
    config = uvicorn.Config(app, host, int(port), log_level="warning", timeout_graceful_shutdown=2)
    Server(config).run()


if __name__ == "__main__":
    main(*sys.argv[1:3])
