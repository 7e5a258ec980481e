"""How far each source has been read, and how its last crawl went."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query, transaction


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
    return [Crawl(*row) for row in rows]
