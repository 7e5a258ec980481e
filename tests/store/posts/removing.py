"""Shortcuts for the tests of forgetting and pruning."""

from datetime import timedelta

from hottopic.store.database import transaction
from hottopic.store.posts.forgetting.requests import forget
from hottopic.store.posts.pruning import prune_days
from tests.made_up import MONDAY, select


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
