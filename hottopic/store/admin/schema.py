"""Bringing a database up to this release's schema."""

import re
from pathlib import Path

from sqlalchemy import Connection, text

from hottopic import migrations
from hottopic.errors import HottopicError

VERSION_TABLE = "hottopic_version"
FOLDER = Path(migrations.__file__).parent


def list_revisions() -> list[str]:
    # From the file names, since importing Alembic would slow every command.
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def check_revision(revision: str, subject: str) -> None:
    """Refuse a schema that this release does not know. `subject` begins the message."""
    if revision not in (revisions := list_revisions()):
        raise HottopicError(
            f"{subject} was made by a newer release of hottopic (schema {revision}; "
            f"this release knows up to {revisions[-1]}). Upgrade hottopic to open it."
        )


def list_created_objects(revision: str) -> list[tuple[str, str]]:
    """Return the kind and name of everything that the migrations up to this one create, the newest first."""
    check_revision(revision, "This database")
    scripts = [
        path.read_text() for path in sorted(FOLDER.glob("versions/*.sql")) if path.name[:4] <= revision
    ]
    creation = r"(?m)^create (?:or replace )?(table|view|sequence|function|type) (\w+)"
    return [("table", VERSION_TABLE), *reversed(re.findall(creation, "\n".join(scripts)))]


def read_revision(connection: Connection) -> str | None:
    """Return the last migration that was applied, or None if the database has no hottopic schema."""
    # Not to_regclass: its cache can miss a table that another session made a moment ago.
    visible = text(
        "select from pg_tables where tablename = :name and schemaname = any(current_schemas(false))"
    )
    if connection.execute(visible, {"name": VERSION_TABLE}).first() is None:
        return None
    return connection.scalar(text(f"select version_num from {VERSION_TABLE}"))


def upgrade_schema(connection: Connection) -> None:
    """Apply the missing migrations in the caller's transaction, so that none is ever half applied."""
    revisions, stored = list_revisions(), read_revision(connection)
    if stored == revisions[-1]:
        return
    if stored is not None:
        check_revision(stored, "This database")
    if (connection.dialect.server_version_info or ()) < (15,):
        raise HottopicError("hottopic needs PostgreSQL 15 or newer.")

    from alembic import command
    from alembic.config import Config

    connection.execute(text("select pg_advisory_xact_lock(hashtext(:name))"), {"name": VERSION_TABLE})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
