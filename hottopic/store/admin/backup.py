"""Backups, as archives of PostgreSQL's own pg_dump."""

import os
import subprocess
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from hottopic.config.settings import find_home
from hottopic.errors import HottopicError
from hottopic.services.postgres import PrivatePostgres
from hottopic.services.postgres_programs import list_usable_folders
from hottopic.store.admin.schema import VERSION_TABLE, read_revision, upgrade_schema
from hottopic.store.collections import list_collections
from hottopic.store.database import find_database_url, open_cursor, open_engine


def run_client(program: str, *arguments: str | Path, is_connected: bool = True) -> str:
    """Run one of the client programs that match the server's version."""
    url = find_database_url()
    with open_engine(url).connect() as connection:
        major = open_cursor(connection).connection.info.server_version // 10_000
    programs = next(list_usable_folders(PrivatePostgres(find_home()).downloads, major))
    address = conninfo_to_dict(url)
    # A command line is open to every user of the machine, so the password goes by the environment.
    password = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
    target = [f"--dbname={make_conninfo('', **address)}", "--no-password"] if is_connected else []
    done = subprocess.run(
        [programs / program, *target, *arguments], env=os.environ | password, capture_output=True, text=True
    )
    if done.returncode:
        raise HottopicError(" ".join(done.stderr.split()).replace(": error:", ":"))
    return done.stdout


def back_up(path: Path) -> None:
    """Write the whole database as it is at one moment. A failed backup leaves an earlier one in place."""
    draft = path.with_name(f".{path.name}.draft")
    draft.touch(0o600)
    try:
        run_client("pg_dump", "--format=custom", "--compress=1", "--no-acl", f"--file={draft}")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def restore(path: Path, is_replacing: bool) -> None:
    """Load a backup in one transaction, and bring it up to this release's schema."""
    if f" {VERSION_TABLE} " not in run_client("pg_restore", "--list", path.resolve(), is_connected=False):
        raise HottopicError(f"{path} is not a backup of a hottopic database.")
    engine = open_engine(find_database_url())
    with engine.connect() as connection:
        if not is_replacing and read_revision(connection) and list_collections(connection):
            raise HottopicError("The database is not empty. To put the backup in its place, add --replace.")
    flags = ("--single-transaction", "--clean", "--if-exists", "--no-owner", "--no-acl")
    run_client("pg_restore", *flags, path.resolve())
    with engine.begin() as connection:
        upgrade_schema(connection)
        connection.exec_driver_sql("update analyses set published_at = null; analyze")
