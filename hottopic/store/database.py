"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, CursorResult, Engine, Select, create_engine, text
from sqlalchemy.exc import DBAPIError

from hottopic.errors import HottopicError
from hottopic.store.admin.schema import upgrade_schema

_url: str | None = None


def use_database(url: str) -> None:
    """Have this process's transactions use that database. `hottopic.connecting` chooses it."""
    global _url
    _url = url


def find_database_url() -> str:
    assert _url, "connect() comes before the first transaction"
    return _url


@cache
def open_engine(url: str) -> Engine:
    """Return an engine for the URL, leaving the schema as it is."""
    try:
        address = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # The parser's message quotes the URL, password and all.
        raise HottopicError("The database URL must read postgresql://user:password@host:port/name.") from None
    # Prepared statements would keep plans made when a table was still empty.
    defaults = {"connect_timeout": 10, "application_name": "hottopic", "prepare_threshold": None}
    return create_engine(
        "postgresql+psycopg://",
        connect_args=defaults | address | {"client_encoding": "utf8"},
        pool_pre_ping=True,
        hide_parameters=True,
    )


@cache
def open_migrated_engine(url: str) -> Engine:
    engine = open_engine(url)
    with engine.begin() as connection:
        upgrade_schema(connection)
    return engine


@contextmanager
def transaction() -> Iterator[Connection]:
    with open_migrated_engine(find_database_url()).begin() as connection:
        yield connection


@contextmanager
def snapshot() -> Iterator[Connection]:
    """A read-only transaction in which every query sees the same moment."""
    with transaction() as connection:
        query(connection, "set transaction isolation level repeatable read, read only")
        query(connection, "set local jit = off")  # compiling takes longer than our reads do
        yield connection


def query(connection: Connection, sql: str, **values: object) -> CursorResult[*tuple[Any, ...]]:
    return connection.execute(text(sql), values)


def forbid_scans(connection: Connection) -> None:
    """Use indexes for the rest of the transaction. Statistics lag behind new rows, and mislead the planner.

    JIT compilation goes off too: a scan that cannot be avoided now looks costly enough to set it off.
    """
    query(connection, "set local enable_seqscan = off; set local jit = off")


def open_cursor(connection: Connection) -> psycopg.Cursor:
    """Return the driver's cursor in the same transaction, for what SQLAlchemy does not do."""
    return cast(psycopg.Connection, connection.connection.driver_connection).cursor()


def fetch_bulky(connection: Connection, statement: Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Run a query whose rows hold large bytes or arrays, which are several times faster in binary."""
    compiled = statement.compile(connection, compile_kwargs={"render_postcompile": True})
    return open_cursor(connection).execute(compiled.string.encode(), compiled.params, binary=True).fetchall()


def find_driver_error(error: BaseException) -> psycopg.Error | None:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return cause if isinstance(cause, psycopg.Error) else None


def is_transient(error: BaseException) -> bool:
    """Whether trying again may help: a lost connection, a restart, a deadlock."""
    cause = find_driver_error(error)
    if not isinstance(cause, psycopg.OperationalError):
        return False
    if cause.sqlstate is None:  # a refused login has no code either
        return not any(words in str(cause) for words in ("authentication failed", "does not exist"))
    return cause.sqlstate.startswith(("08", "40", "57P", "53300"))
