"""A throw-away home and databases for a benchmark."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import psycopg

from hottopic.config.home import find_home
from hottopic.connecting import connect
from hottopic.services.postgres import PrivatePostgres
from hottopic.services.prefect_server import NO_TELEMETRY, PrivatePrefect


def enter_home(kept: Path | None = None) -> Path:
    """Have this process and its children use a home of their own, which goes at exit unless it is `kept`."""
    home = kept.resolve() if kept else Path(tempfile.mkdtemp())
    home.mkdir(exist_ok=True)
    home.chmod(0o711)  # for PostgreSQL's user
    if not kept:
        atexit.register(shutil.rmtree, home)
    os.chdir(home)
    os.environ.update(NO_TELEMETRY, HOTTOPIC_HOME=str(home), HOTTOPIC_DATABASE_URL="", PREFECT_API_URL="")
    return home


def start_prefect() -> None:
    PrivatePrefect(find_home()).hold()


def use_database(name: str) -> str:
    """Switch to a database of the home's cluster, making it if need be."""
    cluster = PrivatePostgres(find_home())
    cluster.hold()
    with psycopg.connect(cluster.url(), autocommit=True) as admin:
        if not admin.execute("select from pg_database where datname = %s", [name]).rowcount:
            admin.execute(f"create database {name}".encode())
    os.environ["HOTTOPIC_DATABASE_URL"] = f"{cluster.url().rpartition('/')[0]}/{name}"
    return connect()
