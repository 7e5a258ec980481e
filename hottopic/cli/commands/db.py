"""`hottopic db`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from hottopic.cli.progress import show_progress
from hottopic.config.settings import find_home, load_settings
from hottopic.errors import HottopicError
from hottopic.services.postgres import PrivatePostgres
from hottopic.store.admin.access import grant_read_only_login
from hottopic.store.admin.backup import back_up
from hottopic.store.admin.backup import restore as restore_backup
from hottopic.store.database import find_database_url, open_migrated_engine, transaction

db = Typer(help="Reach, back up and restore the database.", no_args_is_help=True, rich_markup_mode=None)


def find_private_cluster() -> PrivatePostgres:

    if load_settings().database_url:
        raise HottopicError("A database URL is set, and hottopic does not start or stop your own server.")
    return PrivatePostgres(find_home())


@db.command()
def url(
    read_only: Annotated[bool, Option("--read-only", help="A login that can only read the views.")] = False,
) -> None:
    """Print the database's URL, password included, for psql and BI tools."""

    is_off = not load_settings().database_url and find_private_cluster().find_process() is None
    with transaction() as connection:
        print(grant_read_only_login(connection) if read_only else find_database_url())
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
    is_running = find_private_cluster().keep(False)
    print("PostgreSQL stops when the commands that use it end." if is_running else "PostgreSQL is stopped.")


@db.command()
def backup(file: Annotated[Path, Argument(help="Where to write the archive.")]) -> None:
    """Write the whole database to a file."""

    back_up(file)
    print(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")


@db.command()
def restore(
    file: Annotated[Path, Argument(help="An archive from `db backup`.")],
    replace: Annotated[bool, Option("--replace", help="Discard what the database holds now.")] = False,
) -> None:
    """Load a backup into an empty database."""

    restore_backup(file, replace)
    print(f"Restored {file}. The next `hottopic run` writes the reports again.")
