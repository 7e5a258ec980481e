"""Shortcuts for the tests of importing, forgetting and pruning."""

import os
from datetime import timedelta
from pathlib import Path

from hottopic.forgetting.requests import forget
from hottopic.importing.options import ReadOptions
from hottopic.store.database import transaction
from hottopic.store.posts.pruning import prune_days
from hottopic.tasks.ingest import import_file
from tests.made_up import MONDAY, NOON, select

LONG_ID = "a81f3c9d27be"
NEW_YORK = {"source_timezone": "America/New_York"}


def write(name, content, day=0):
    """Write a file that was last changed so many days after Monday."""
    Path(name).write_text(content)
    os.utime(name, ((NOON + timedelta(day)).timestamp(),) * 2)
    return Path(name).resolve()


def run(*paths, **reading):
    """Returns whether each file had to be read."""
    return [import_file.fn("default", path, ReadOptions(**reading)).name != "Cached" for path in paths]


def numbered(numbers, first_id=1):
    rows = (f"{id},2025-03-10 10:{n:02},post {n},ana\n" for id, n in enumerate(numbers, first_id))
    return "id,created_at,text,author\n" + "".join(rows)


def count_posts():
    return select("select count(*) from posts")[0][0]


def change(action, *arguments):
    with transaction() as connection:
        return action(connection, *arguments)


def forget_author(*names, only=None):
    return change(forget, only, [names])


def forget_post(*wanted, only=None):
    return change(forget, only, [], wanted)


def prune(collection, days=1):
    """Prune so many days, from Monday."""
    return change(prune_days, collection, MONDAY + timedelta(days))


def list_tables_holding(pattern):
    tables = [name for (name,) in select("select tablename from pg_tables where schemaname = 'public'")]
    return [name for name in tables if select(f"select from {name} t where t::text ~* %s", pattern)]


def stored_ids(collection="default"):
    return sorted(id for (id,) in select("select id from posts where collection = %s", collection))


def unrecord_suppliers():
    """Make the database say what a migrated one of the first release says."""
    with transaction() as connection:
        connection.exec_driver_sql(
            """update stored_posts set supplier = -1; delete from post_versions;
               update imports set size = null; update pruned_days set traces = null, members = null;
               update topics set title_post = null where title_post not in (select post_key from posts)"""
        )
