"""How far each source has been read, and how its last crawl went."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query


@dataclass(frozen=True)
class Crawl:
    source: str
    crawled_at: datetime | None  # the last success
    error: str | None  # of the last attempt


def list_crawls(connection: Connection, collection: Collection) -> list[Crawl]:
    rows = query(
        connection,
        "select source, crawled_at, error from crawls where collection_id = :collection_id order by source",
        collection_id=collection.collection_id,
    )
    return [Crawl(**row) for row in rows.mappings()]


def record_crawl(connection: Connection, collection: Collection, source: str, error: str | None) -> None:
    query(
        connection,
        """insert into crawls values (:collection_id, :source, case when :succeeded then now() end, :error)
           on conflict (collection_id, source) do update set
               crawled_at = coalesce(excluded.crawled_at, crawls.crawled_at), error = excluded.error""",
        collection_id=collection.collection_id,
        source=source,
        succeeded=error is None,
        error=error,
    )


def forget_other_crawls(connection: Connection, collection: Collection, sources: list[str]) -> None:
    """Drop the outcomes of sources that are no longer configured. Their cursors stay."""
    query(
        connection,
        "delete from crawls where collection_id = :collection_id and source <> all(:sources)",
        collection_id=collection.collection_id,
        sources=sources,
    )


def lock_source(connection: Connection, collection: Collection, source: str, *, wait: bool) -> bool:
    """Become the source's only crawler until the connection closes. Returns whether that succeeded."""
    function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
    answer = query(
        connection,
        f"select {function}(hashtext(:name), :collection_id)",
        name=f"hottopic source {source}",
        collection_id=collection.collection_id,
    )
    return wait or answer.scalar_one()


def load_positions(connection: Connection, collection: Collection, scopes: list[str]) -> dict[str, Any]:
    rows = query(
        connection,
        "select scope, position from cursors where collection_id = :collection_id and scope = any(:scopes)",
        collection_id=collection.collection_id,
        scopes=scopes,
    )
    return {row.scope: row.position for row in rows}


def save_position(connection: Connection, collection: Collection, scope: str, position: object) -> None:
    query(
        connection,
        """insert into cursors values (:collection_id, :scope, :position)
           on conflict (collection_id, scope) do update set position = excluded.position""",
        collection_id=collection.collection_id,
        scope=scope,
        position=json.dumps(position),
    )
