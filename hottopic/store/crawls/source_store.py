"""A source's way into the database, which only one crawl of that source has at a time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from hottopic.store.collections import Collection, find_collection
from hottopic.store.database import query, transaction

logger = logging.getLogger(__name__)

LOCK_POLL_SECONDS = 0.25

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class SourceStore:
    """Runs the store's functions for a source, so that the source needs no connection of its own."""

    def __init__(self, collection: Collection, lock: Connection) -> None:
        self.collection, self._lock = collection, lock
        self._open: Connection | None = None

    def call(
        self,
        function: Callable[Concatenate[Connection, Collection, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """Call a function of the store that takes a connection and a collection first.

        It runs in a transaction of its own, unless it is called inside `atomically`.
        """
        with self._connect() as connection:
            return function(connection, self.collection, *arguments, **named)

    @contextmanager
    def atomically(self) -> Iterator[None]:
        """Make the calls inside the block one transaction: all of them take effect, or none."""
        with self._connect():
            yield

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        if self._open:
            yield self._open
            return
        with transaction() as self._open:
            try:
                yield self._open
                # If the lock's connection was lost, another crawl may have begun. Then this raises.
                query(self._lock, "select")
            finally:
                self._open = None


@contextmanager
def open_source_store(collection: str, source: str) -> Iterator[SourceStore]:
    """Wait until no other crawl of the source is running, and keep others out until the block ends.

    The lock belongs to a transaction that stays open and writes nothing. A session-level lock would
    outlive the crawl behind a pooler such as PgBouncer, which keeps sessions open and shares them.
    """
    has_waited = False
    while True:
        with transaction() as lock:
            owner = find_collection(lock, collection)
            if _try_lock(lock, owner, source):
                query(lock, "set local idle_in_transaction_session_timeout = 0")
                yield SourceStore(owner, lock)
                return
        if not has_waited:
            logger.info("%s: waiting for another crawl of it to end", source)
            has_waited = True
        time.sleep(LOCK_POLL_SECONDS)  # outside a transaction, so that waiting occupies no pooled session


def _try_lock(connection: Connection, collection: Collection, source: str) -> bool:
    return query(
        connection,
        "select pg_try_advisory_xact_lock(hashtext(:name), :collection_id)",
        name=f"hottopic source {source}",
        collection_id=collection.collection_id,
    ).scalar_one()
