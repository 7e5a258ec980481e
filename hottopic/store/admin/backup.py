"""Backing up and restoring, without ever losing a good backup or a database to a mistake."""

from pathlib import Path

from sqlalchemy import Connection, exists, select, table, update

from hottopic.errors import HottopicError
from hottopic.output.atomic_files import is_stream, open_whole
from hottopic.store.admin.access import renew_read_only_login
from hottopic.store.admin.archives import Archiver, is_archive
from hottopic.store.admin.schema import (
    VERSION_TABLE,
    check_revision,
    list_created_objects,
    read_revision,
    upgrade_schema,
)
from hottopic.store.analyses.tables import analyses
from hottopic.store.database import open_engine


def back_up(archiver: Archiver, path: Path) -> None:
    """Write the database to the path. A failed or refused backup leaves an earlier one in place.

    The schema is not upgraded first, so that the release which made the database can restore it.
    """
    with open_engine(archiver.url).connect() as connection:
        if read_revision(connection) is None:
            raise HottopicError("This database holds no hottopic data. Check its URL.")
        is_empty = not _has_rows(connection, "days")
    if not is_stream(path) and path.exists() and path.stat().st_size:
        if _read_backup_revision(archiver, path) is None:
            raise HottopicError(f"{path} is not a backup of a hottopic database, so it is not replaced.")
        if is_empty and archiver.read_rows(path, "days"):
            raise HottopicError(
                f"The database has no posts, while the backup in {path} has, so it is not replaced. "
                "Check HOTTOPIC_HOME and HOTTOPIC_DATABASE_URL."
            )
    with open_whole(path, is_private=True) as file:
        archiver.dump(file)


def restore(archiver: Archiver, path: Path, is_replacing: bool) -> None:
    """Load a backup in one transaction, and bring it up to this release's schema.

    Unless `is_replacing`, a database that has collections is refused.
    """
    if (revision := _read_backup_revision(archiver, path)) is None:
        raise HottopicError(f"{path} is not a backup of a hottopic database.")
    check_revision(revision, "This backup")
    engine = open_engine(archiver.url)
    with engine.connect() as connection:
        present = read_revision(connection)
        if present and not is_replacing and _has_rows(connection, "collections"):
            raise HottopicError("The database is not empty. To put the backup in its place, add --replace.")
    # pg_restore drops only what the backup holds, and an older backup lacks the newer tables and views.
    objects = list_created_objects(present) if present else []
    archiver.load(path, "".join(f"drop {kind} if exists {name} cascade;" for kind, name in objects))
    with engine.begin() as connection:
        upgrade_schema(connection)
        renew_read_only_login(connection)
        connection.execute(update(analyses).values(published_at=None))
        connection.exec_driver_sql("analyze")


def _read_backup_revision(archiver: Archiver, path: Path) -> str | None:
    return next(iter(archiver.read_rows(path, VERSION_TABLE)), None) if is_archive(path) else None


def _has_rows(connection: Connection, name: str) -> bool:
    return bool(connection.scalar(select(exists().select_from(table(name)))))
