"""Each day's ranking as an artifact in the Prefect UI.

Prefect's server copies an artifact into an event when it is created and when it is deleted, and its API
cannot delete events. So an artifact is blank at both moments, and gets its content in between by an update,
of which the server makes no event.
"""

import re
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any
from uuid import UUID

import orjson
from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import ArtifactCreate
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterKey
from prefect.context import FlowRunContext
from prefect.settings import get_current_settings

from hottopic.errors import HottopicError
from hottopic.report.content import Report
from hottopic.report.wording import describe_move, summarise

PREFIX = "ranking"
LOCK_WAIT_SECONDS = 60


class Artifacts:
    """One collection's artifacts. No earlier version of a day's is kept: it may quote a deleted post."""

    def __init__(self, collection: str, tag: str) -> None:
        self.prefix = "-".join([PREFIX, *re.findall("[a-z0-9]+", collection.lower()), tag])

    def find_address(self, day: date) -> str:
        return f"{get_current_settings().ui_url or ''}/artifacts/key/{self.prefix}-{day}"

    def delete(self, day: date) -> UUID | None:
        """Delete the day's artifact, and return the id of the flow run that showed it."""
        with_key = ArtifactFilter(key=ArtifactFilterKey(any_=[f"{self.prefix}-{day}"]))
        with get_client(sync_client=True) as client:
            versions = client.read_artifacts(artifact_filter=with_key)
            # All are blanked first, since deleting one makes an event of the next.
            for artifact in versions:
                _fill(client, artifact.id, [], "")
            for artifact in versions:
                client.delete_artifact(artifact.id)
        return versions[0].flow_run_id if versions else None

    def replace(self, report: Report, run_id: UUID | None = None) -> None:
        """Show the ranking on that flow run. Without one, it stays on its run, or goes to the current one."""
        earlier_run_id = self.delete(report.day)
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
        context = FlowRunContext.get()
        current_run_id = context.flow_run.id if context and context.flow_run else None
        blank = ArtifactCreate(
            key=f"{self.prefix}-{report.day}",
            type="table",
            data="[]",
            flow_run_id=run_id or earlier_run_id or current_run_id,
        )
        with get_client(sync_client=True) as client:
            _fill(client, client.create_artifact(blank).id, rows, f"{report.day}: {summarise(report)}")

    def finish(self) -> None:
        """Return once Prefect has every change."""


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
