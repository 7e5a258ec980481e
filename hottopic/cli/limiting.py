"""Opening a collection for `top` and `report`, which can be limited to one value of a kept column."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection

from hottopic.config.settings import load_settings
from hottopic.connecting import connect
from hottopic.store.collections import Collection, find_collection
from hottopic.store.database import snapshot
from hottopic.store.splits.narrowing import narrowable_snapshot


@contextmanager
def read_collection(name: str, only: str | None) -> Iterator[tuple[Connection, Collection]]:
    """Yield a snapshot, and the collection with the `split_by` of the settings, which thus needs no run."""
    connect()
    with snapshot() if only is None else narrowable_snapshot() as connection:
        found = find_collection(connection, name)
        yield connection, replace(found, split_by=load_settings().find_split(name, found.split_by))
