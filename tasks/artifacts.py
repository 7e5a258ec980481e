"""Each day's ranking as an artifact in the Prefect UI.

Prefect's server copies an artifact into an event when it is created and when it is deleted, and its API
cannot delete events. So an artifact is blank at both moments, and gets its content in between by an update,
of which the server makes no event.
"""

import re
import sqlite3
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import ArtifactCreate
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterKey
from prefect.client.schemas.objects import Artifact
from prefect.context import FlowRunContext
from prefect.settings import get_current_settings

from hottopic.errors import HottopicError
from hottopic.report.content import Report
from hottopic.report.wording import describe_move, summarise
from hottopic.store.collections import find_collection
from hottopic.store.database import snapshot
from hottopic.store.publishing.pages import read_artifact_tag

PREFIX = "ranking"
LOCK_WAIT_SECONDS = 60
CHANGES_AT_ONCE = 20  # well below the 200 artifacts that the server lists at a time


class _Change(NamedTuple):
    key: str
    run_id: UUID | None = None
    rows: list[dict[str, Any]] | None = None  # None to delete the artifact
    description: str = ""


class Artifacts:
    """One collection's artifacts. No earlier version of a day's is kept: it may quote a deleted post.

    A thread sends the changes while the caller goes on, so the caller must `finish`.
    """

    def __init__(self, collection: str, tag: str) -> None:
        self.prefix = "-".join([PREFIX, *re.findall("[a-z0-9]+", collection.lower()), tag])
        self._waiting: deque[_Change] = deque()
        self._sender = ThreadPoolExecutor(1)
        self._sendings: list[Future[None]] = []

    def find_address(self, day: date) -> str:
        return f"{get_current_settings().ui_url or ''}/artifacts/key/{self.prefix}-{day}"

    def delete(self, day: date) -> None:
        self._queue(_Change(f"{self.prefix}-{day}"))

    def replace(self, report: Report, run_id: UUID | None = None) -> None:
        """Show the ranking on that flow run. Without one, it stays on its run, or goes to the current one."""
        rows = [
            {
                "rank": topic.rank,
                "name": topic.name,
                "title": topic.title,
                "status": topic.status,
                "move": describe_move(topic),
                "hot": "yes" if topic.is_hot else "no",
                "posts": topic.posts,
                "authors": topic.authors,
                "keywords": ", ".join(topic.keywords),
            }
            for topic in report.topics
        ]
        self._queue(
            _Change(f"{self.prefix}-{report.day}", run_id, rows, f"{report.day}: {summarise(report)}")
        )

    def finish(self) -> None:
        """Return once Prefect has every change, or raise the first failure."""
        sendings, self._sendings = self._sendings, []
        try:
            for sending in sendings:
                sending.result()
        finally:
            self._waiting.clear()  # after a failure or an interrupt

    def _queue(self, change: _Change) -> None:
        self._waiting.append(change)
        # The context has the current flow run and its client.
        self._sendings.append(self._sender.submit(copy_context().run, self._send_waiting))

    def _send_waiting(self) -> None:
        """Send several changes at a time, since one request finds the earlier versions of them all."""
        changes: dict[str, _Change] = {}
        with suppress(IndexError):
            while len(changes) < CHANGES_AT_ONCE:
                change = self._waiting.popleft()
                changes[change.key] = change
        if not changes:
            return
        with get_client(sync_client=True) as client:
            with_keys = ArtifactFilter(key=ArtifactFilterKey(any_=list(changes)))
            found = client.read_artifacts(artifact_filter=with_keys)
            for key, change in changes.items():
                _apply(client, change, [artifact for artifact in found if artifact.key == key])


def find_artifacts(collection: str) -> Artifacts:
    with snapshot() as connection:
        return Artifacts(collection, read_artifact_tag(connection, find_collection(connection, collection)))


def _apply(client: SyncPrefectClient, change: _Change, versions: list[Artifact]) -> None:
    if change.rows is not None and change.run_id is None and len(versions) == 1:
        _fill(client, versions[0].id, change.rows, change.description)
        return
    # All are blanked first, since deleting one makes an event of the next.
    for artifact in versions:
        _fill(client, artifact.id, [], "")
    for artifact in versions:
        client.delete_artifact(artifact.id)
    if change.rows is not None:
        context = FlowRunContext.get()
        current_run_id = context.flow_run.id if context and context.flow_run else None
        run_id = change.run_id or (versions[0].flow_run_id if versions else None) or current_run_id
        blank = ArtifactCreate(key=change.key, type="table", data="[]", flow_run_id=run_id)
        _fill(client, client.create_artifact(blank).id, change.rows, change.description)


def _fill(client: SyncPrefectClient, artifact_id: UUID, rows: list[Any], description: str) -> None:
    # Not `client.update_artifact`, which sends an event of its own with the content.
    content = {"data": orjson.dumps(rows).decode(), "description": description}
    client.request("PATCH", "/artifacts/{id}", json=content, path_params={"id": artifact_id})


def blank_old_events(database: Path) -> None:
    """Blank the rankings that the first release left in events, in the private server's SQLite database.

    The file is then rewritten, since its free pages and its write-ahead log keep deleted text.
    """
    with closing(sqlite3.connect(database, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
        connection.execute(
            """update events set payload = json_set(payload, '$.data', '[]')
               where event like 'prefect.artifact-collection.%'
                 and json_extract(payload, '$.key') like ? and json_extract(payload, '$.data') <> '[]'""",
            [f"{PREFIX}-%"],
        )
        connection.execute("vacuum")
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        # It answers "busy" at once, without waiting, while the server makes a checkpoint of its own.
        while connection.execute("pragma wal_checkpoint(truncate)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise HottopicError(
                    f"{database}-wal is in use, and may still hold forgotten words. "
                    "It is emptied when Prefect stops: restart `hottopic serve` or `hottopic ui`."
                )
            time.sleep(0.1)
