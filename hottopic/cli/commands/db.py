"""`hottopic db`"""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from hottopic.cli.progress import show_progress
from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.output.atomic_files import is_stream
from hottopic.report.folder import remove_pages
from hottopic.services.passwords import keep_password
from hottopic.services.postgres import PrivatePostgres
from hottopic.services.postgres_programs import list_usable_folders
from hottopic.store.admin import backup as backups
from hottopic.store.admin.access import grant_read_only_login
from hottopic.store.admin.archives import Archiver, is_archive
from hottopic.store.admin.schema import read_revision
from hottopic.store.database import open_cursor, open_engine, open_migrated_engine, transaction
from hottopic.store.publishing.pages import list_artifact_keys, lock_pages

db = Typer(help="Reach, back up and restore the database.", no_args_is_help=True, rich_markup_mode=None)


@db.command()
def url(
    read_only: Annotated[bool, Option("--read-only", help="A login that can only read the views.")] = False,
) -> None:
    """Print the database's URL, password included, for psql and BI tools."""
    is_off = not load_settings().database_url and find_private_cluster().find_process() is None
    address = connect()
    with transaction() as connection:
        if read_only:
            address = grant_read_only_login(
                connection, address, keep_password(find_home() / "reader-password")
            )
    print(address)
    if is_off:
        print("The database is not running. Start it with: hottopic db start", file=sys.stderr)


@db.command()
def start() -> None:
    """Start the private database, and keep it running until `db stop`."""
    cluster = find_private_cluster()
    with show_progress():
        cluster.keep(True)
        open_migrated_engine(cluster.url())
    print(f'PostgreSQL is on 127.0.0.1:{cluster.port}. Connect with: psql "$(hottopic db url)"')


@db.command()
def stop() -> None:
    """Stop the private database, or let the last command that is using it do so."""
    cluster = find_private_cluster()
    if not cluster.data.exists():
        raise HottopicError(f"There is no database in {find_home()} to stop. Check HOTTOPIC_HOME.")
    is_running = cluster.keep(False)
    print("PostgreSQL stops when the commands that use it end." if is_running else "PostgreSQL is stopped.")


@db.command()
def backup(file: Annotated[Path, Argument(help="Where to write the archive.")]) -> None:
    """Write the whole database to a file."""
    backups.back_up(open_archiver(connect()), file)
    if not is_stream(file):
        print(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")


@db.command()
def restore(
    file: Annotated[Path, Argument(help="An archive from `db backup`.")],
    replace: Annotated[bool, Option("--replace", help="Discard what the database holds now.")] = False,
) -> None:
    """Load a backup into an empty database."""
    if is_stream(file) or not is_archive(file):  # found before a database is made for it
        raise HottopicError(f"{file} is not an archive file from `hottopic db backup`.")
    address = connect(may_create=True)
    with open_engine(address).connect() as connection:  # not migrated first, since it is to be discarded
        published = list_artifact_keys(connection) if replace and read_revision(connection) else []
    backups.restore(open_archiver(address), file, replace)
    print(f"Restored {file}. The next `hottopic run` of each collection writes its reports again.")
    if replace:
        withdraw_reports(published)


def withdraw_reports(published: list[tuple[str, str, date]]) -> None:
    """Remove the discarded database's pages and Prefect artifacts, which quote its posts."""
    with transaction() as connection:
        lock_pages(connection)
        remove_pages(find_home() / "reports")
    if not published:
        return
    # Imported here, so that the other `db` commands do not wait for Prefect's libraries.
    from hottopic.services.orchestration import orchestration

    with show_progress(), orchestration("analyse"):
        from hottopic.tasks.artifacts import Artifacts

        for name, tag, day in published:
            artifacts = Artifacts(name, tag)
            artifacts.delete(day)
            artifacts.finish()


def find_private_cluster() -> PrivatePostgres:
    if load_settings().database_url:
        raise HottopicError("A database URL is set, and hottopic does not start or stop your own server.")
    return PrivatePostgres(find_home())


def open_archiver(address: str) -> Archiver:
    """Return an archiver whose programs have the server's major version."""
    with open_engine(address).connect() as connection:
        major = open_cursor(connection).connection.info.server_version // 10_000
    return Archiver(address, next(list_usable_folders(PrivatePostgres(find_home()).downloads, major)))
