"""Bringing a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, text

from hottopic import migrations
from hottopic.errors import HottopicError

VERSION_TABLE = "hottopic_version"
FOLDER = Path(migrations.__file__).parent


def list_revisions() -> list[str]:
    # From the file names, since importing Alembic would slow every command.
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def read_revision(connection: Connection) -> str | None:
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
    if stored is not None and stored not in revisions:
        raise HottopicError(
            f"This database was made by a newer release of hottopic (schema {stored}; "
            f"this release knows up to {revisions[-1]}). Upgrade hottopic to open it."
        )
    if (connection.dialect.server_version_info or ()) < (15,):
        raise HottopicError("hottopic needs PostgreSQL 15 or newer.")

    from alembic import command
    from alembic.config import Config

    connection.execute(text("select pg_advisory_xact_lock(hashtext(:name))"), {"name": VERSION_TABLE})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
