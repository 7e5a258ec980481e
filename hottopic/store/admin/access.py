"""Reading the database as users do: their own queries, and a login for BI tools."""

from urllib.parse import quote, urlencode

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection

from hottopic.store.database import open_cursor, query

# The parts of the owner's URL that the reader's spells for itself, and the owner's credentials.
NOT_FOR_READER = {"host", "port", "dbname", "user", "password", "passfile", "service", "sslpassword"}
PUBLIC_VIEWS = (
    "posts",
    "post_terms",
    "hot_topics",
    "topic_posts",
    "sides",
    "stories",
    *("story_evidence", "story_links", "story_hashtags", "story_accounts", "story_posts"),
    "term_counts",
    "decision_graphs",
    "skipped_rows",
    "gaps",
    "alerts",
    "corrections",
    "topic_splits",
    "current_analyses",
)


def run_users_query(connection: Connection, statement: str) -> psycopg.Cursor:
    """Run one statement in the caller's read-only transaction."""
    cursor = open_cursor(connection)
    # Pipeline mode refuses a second statement, which could otherwise commit the transaction and write.
    with cursor.connection.pipeline():
        cursor.execute(statement.encode())
    return cursor


def grant_read_only_login(connection: Connection, url: str, password: str) -> str:
    """Let a role read the public views and nothing else, and return its URL.

    Parameters
    ----------
    connection : a transaction of the database's owner.
    url : the owner's URL. Its options, such as sslmode, carry over to the reader's.
    password : the reader's password.
    """
    cursor = open_cursor(connection)
    server, name = cursor.connection.info, _name_reader(connection)
    role = sql.Identifier(name)
    if not _has_role(connection, name):
        cursor.execute(sql.SQL("create role {}").format(role))
    # Hashed here, so that no server log can show it.
    hashed = cursor.connection.pgconn.encrypt_password(password.encode(), name.encode()).decode()
    cursor.execute(sql.SQL("alter role {} login password {}").format(role, hashed))
    renew_read_only_login(connection)

    host = f"[{server.host}]" if ":" in server.host else quote(server.host, safe="")
    options = {key: value for key, value in conninfo_to_dict(url).items() if key not in NOT_FOR_READER}
    address = f"{quote(name, safe='')}:{password}@{host}:{server.port}/{quote(server.dbname, safe='')}"
    return f"postgresql://{address}?{urlencode(options, quote_via=quote)}".removesuffix("?")


def renew_read_only_login(connection: Connection) -> None:
    """Grant the views to the read-only role, if there is one. Views that are made anew lose their grants."""
    if _has_role(connection, name := _name_reader(connection)):
        grant = sql.SQL(f"grant select on {', '.join(PUBLIC_VIEWS)} to {{}}").format(sql.Identifier(name))
        open_cursor(connection).execute(grant)


def _name_reader(connection: Connection) -> str:
    return f"{open_cursor(connection).connection.info.dbname[:55]}_reader"  # a name has at most 63 bytes


def _has_role(connection: Connection, name: str) -> bool:
    return query(connection, "select from pg_roles where rolname = :name", name=name).first() is not None
