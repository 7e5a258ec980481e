"""Collections, and the choices that are kept with them."""

import re
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Table, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from hottopic.errors import HottopicError
from hottopic.store.tables import collections

# A name becomes a folder and part of an address.
NAME = re.compile(r"\w[\w.\- ]{0,62}")


@dataclass(frozen=True)
class Collection:
    collection_id: int
    name: str
    timezone: str
    method: str
    tuning: dict[str, Any]  # the flags that were given for that method
    configured: dict[str, Any]  # the options in its last settings file
    configured_by: str | None  # the path of that file
    split_by: list[str]  # the kept columns by which its topics are counted

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone)).date()


COLUMNS = [collections.c[field.name] for field in fields(Collection)]


def list_collections(connection: Connection) -> list[Collection]:
    return [Collection(*row) for row in connection.execute(select(*COLUMNS).order_by(collections.c.name))]


def find_collection(connection: Connection, name: str) -> Collection:
    known = {collection.name: collection for collection in list_collections(connection)}
    if name not in known:
        advice = f"Choose from: {', '.join(known)}." if known else "Start with: hottopic run FILE"
        raise HottopicError(f"There is no collection {name!r}. {advice}")
    return known[name]


def select_collections(connection: Connection, name: str | None) -> list[Collection]:
    return [find_collection(connection, name)] if name else list_collections(connection)


def create_collection(
    connection: Connection,
    name: str,
    timezone: str = "UTC",
    method: str = "peaks",
    configured_by: str | None = None,
) -> Collection:
    """Make the collection unless it exists, and return it as it is stored."""
    if not NAME.fullmatch(name):
        raise HottopicError(f"{name!r} cannot name a collection: use up to 63 letters, digits, - . or _.")
    # Asked first, because an insert that does nothing still uses up an id.
    if not connection.scalar(select(exists().where(collections.c.name == name))):
        row = {"name": name, "timezone": timezone, "method": method, "configured_by": configured_by}
        connection.execute(insert(collections).values(tuning={}, **row).on_conflict_do_nothing())
    return find_collection(connection, name)


def update_collection(connection: Connection, collection: Collection, **values: object) -> Collection:
    change = update(collections).where(collections.c.collection_id == collection.collection_id).values(values)
    return Collection(*connection.execute(change.returning(*COLUMNS)).one())


def has_rows(connection: Connection, collection: Collection, table: Table) -> bool:
    return bool(connection.scalar(select(exists().where(table.c.collection_id == collection.collection_id))))


def lock_posts(connection: Connection, collection: Collection) -> Collection:
    """Become the only writer of the collection's posts until the transaction ends.

    Returns the collection afresh, since the writer before may have changed its zone.
    """
    connection.execute(
        select(func.pg_advisory_xact_lock(func.hashtext("hottopic posts"), collection.collection_id))
    )
    return find_collection(connection, collection.name)


def record_run(connection: Connection, name: str, error: str | None) -> None:
    outcome = {"last_run_at": func.now(), "last_error": error}
    connection.execute(update(collections).where(collections.c.name == name).values(outcome))
