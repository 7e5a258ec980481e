"""Reading the database as users do: rankings, their own queries, and a login for BI tools."""

import secrets
from urllib.parse import quote

import psycopg
from psycopg import sql
from sqlalchemy import Connection

from hottopic.config.settings import find_home
from hottopic.store.database import open_cursor, query
from hottopic.writing import write_whole

PUBLIC_VIEWS = (
    "posts",
    "post_terms",
    "hot_topics",
    "topic_posts",
    "sides",
    "stories",
    "term_counts",
    "decision_graphs",
    "skipped_rows",
    "gaps",
    "current_analyses",
)


def run_users_query(connection: Connection, statement: str) -> psycopg.Cursor:
    """Run one statement in the caller's read-only transaction."""
    cursor = open_cursor(connection)
    # A pipeline takes no second statement, which could otherwise end the transaction and write.
    with cursor.connection.pipeline():
        cursor.execute(statement.encode())
    return cursor


def grant_read_only_login(connection: Connection) -> str:
    """Let a role read the public views and nothing else. Returns its URL, which stays the same."""
    kept = find_home() / "reader-password"
    if not kept.exists():
        kept.parent.mkdir(0o711, parents=True, exist_ok=True)
        write_whole(kept, secrets.token_hex(16), is_private=True)
    password = kept.read_text()
    cursor = open_cursor(connection)
    server = cursor.connection.info
    name = f"{server.dbname[:55]}_reader"
    role = sql.Identifier(name)
    if not query(connection, "select 1 from pg_roles where rolname = :name", name=name).scalar():
        cursor.execute(sql.SQL("create role {}").format(role))
    # Hashed here, so that no server log can show it.
    hashed = cursor.connection.pgconn.encrypt_password(password.encode(), name.encode()).decode()
    cursor.execute(sql.SQL("alter role {} login password {}").format(role, hashed))
    cursor.execute(sql.SQL(f"grant select on {', '.join(PUBLIC_VIEWS)} to {{}}").format(role))
    host = f"[{server.host}]" if ":" in server.host else quote(server.host, safe="")
    return f"postgresql://{quote(name)}:{password}@{host}:{server.port}/{quote(server.dbname)}"
