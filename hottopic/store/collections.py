"""Collections, and the choices that are kept with them."""

import json
import re
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from hottopic.cluster import find_method
from hottopic.config.options import Options
from hottopic.config.settings import Choices, load_settings
from hottopic.errors import HottopicError
from hottopic.store.database import query

# A name becomes a folder and part of an address.
NAME = re.compile(r"\w[\w.\- ]{0,62}")
COLUMNS = "collection_id, name, timezone, method, tuning, configured"


@dataclass(frozen=True)
class Collection:
    collection_id: int
    name: str
    timezone: str
    method: str
    tuning: dict[str, Any]
    configured: dict[str, Any]  # so that a command from another folder does not drop the mutes

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone)).date()

    def choose_options(self, flags: Choices) -> Options:
        return (
            load_settings()
            .of_collection(self.name, self.configured)
            .choose_options(flags, self.method, self.tuning)
        )


def list_collections(connection: Connection) -> list[Collection]:
    return [Collection(*row) for row in query(connection, f"select {COLUMNS} from collections order by name")]


def find_collection(connection: Connection, name: str) -> Collection:
    known = {collection.name: collection for collection in list_collections(connection)}
    if name not in known:
        advice = f"Choose from: {', '.join(known)}." if known else "Start with: hottopic run FILE"
        raise HottopicError(f"There is no collection {name!r}. {advice}")
    return known[name]


def select_collections(connection: Connection, name: str | None) -> list[Collection]:
    return [find_collection(connection, name)] if name else list_collections(connection)


def open_collection(connection: Connection, name: str, flags: Choices) -> Collection:
    """Find or make the collection. Flags that tune its method are remembered; another zone is refused."""
    if not NAME.fullmatch(name):
        raise HottopicError(f"{name!r} cannot name a collection: use up to 63 letters, digits, - . or _.")
    settings = load_settings()
    configured = settings.of_collection(name)
    timezone = flags.timezone or configured.timezone
    query(
        connection,
        """insert into collections (name, timezone, method, tuning)
           select :name, :timezone, :method, '{}'
           where not exists (select from collections where name = :name)
           on conflict do nothing""",
        name=name,
        timezone=timezone or "UTC",
        method=flags.method or configured.method or Options.method,
    )
    if name in settings.collections:
        query(
            connection,
            """update collections set configured = cast(:written as jsonb)
               where name = :name and configured <> cast(:written as jsonb)""",
            name=name,
            written=settings.collections[name].model_dump_json(
                include={field.name for field in fields(Options)}
            ),
        )
    collection = find_collection(connection, name)
    if timezone and timezone != collection.timezone:
        if has_rows(connection, collection, "days"):
            raise HottopicError(
                f"The days of {name!r} begin in {collection.timezone}, not {timezone}"
                f"{'' if flags.timezone else ' as the settings say'}. "
                f"To change that, run: hottopic backfill --collection '{name}' --timezone {timezone}"
            )
        collection = set_timezone(connection, collection, timezone)
    options = collection.choose_options(flags)
    if flags.method or flags.tuning() or configured.method:
        find_method(options.method).check(0, options)  # before a bad choice is remembered
    if options.method != collection.method and not has_rows(connection, collection, "analyses"):
        # The first choice came to nothing, perhaps because that method refused the posts.
        retarget = "update days set method = :method where collection_id = :collection_id"
        query(connection, retarget, method=options.method, collection_id=collection.collection_id)
        return remember_method(connection, collection, options.method, flags)
    if options.method == collection.method and flags.tuning():
        return remember_method(connection, collection, options.method, flags)
    return collection


def has_rows(connection: Connection, collection: Collection, table: str) -> bool:
    any_row = f"select exists (select from {table} where collection_id = :collection_id)"
    return query(connection, any_row, collection_id=collection.collection_id).scalar_one()


def set_timezone(connection: Connection, collection: Collection, timezone: str) -> Collection:
    change = "update collections set timezone = :timezone where name = :name"
    query(connection, change, timezone=timezone, name=collection.name)
    return replace(collection, timezone=timezone)


def remember_method(
    connection: Connection, collection: Collection, method: str, flags: Choices
) -> Collection:
    kept = collection.tuning if method == collection.method else {}
    row = query(
        connection,
        f"update collections set method = :method, tuning = :tuning where name = :name returning {COLUMNS}",
        method=method,
        tuning=json.dumps(kept | flags.tuning()),
        name=collection.name,
    )
    return Collection(*row.one())


def lock_posts(connection: Connection, collection: Collection) -> Collection:
    """Become the only writer of the collection's posts until the transaction ends.

    Returns the collection afresh, since the writer before may have changed its zone.
    """
    query(
        connection,
        "select pg_advisory_xact_lock(hashtext('hottopic posts'), :key)",
        key=collection.collection_id,
    )
    return find_collection(connection, collection.name)


def record_run(connection: Connection, name: str, error: str | None) -> None:
    query(
        connection,
        "update collections set last_run_at = now(), last_error = :error where name = :name",
        name=name,
        error=error,
    )
