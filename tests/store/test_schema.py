from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import MetaData

from hottopic import store
from hottopic.errors import HottopicError
from hottopic.store.admin.schema import VERSION_TABLE, upgrade_schema
from hottopic.store.collections import find_collection
from hottopic.store.database import open_engine, transaction
from hottopic.store.tables import metadata
from tests.made_up import analyse, post, save, select

FIRST_RELEASE = Path(__file__).with_name("schema_0003.sql")
VIEWS = (
    "posts",
    "post_terms",
    "hot_topics",
    "topic_posts",
    "stories",
    "term_counts",
    "decision_graphs",
    "skipped_rows",
    "gaps",
)


def test_a_database_of_the_first_release_opens_whole(make_database):
    database = make_database(is_migrated=False)
    with psycopg.connect(database) as connection:
        connection.execute(FIRST_RELEASE.read_text())
    with psycopg.connect(database) as connection:
        stored = {view: connection.execute(f"select * from {view}") for view in VIEWS}
        stored = {
            view: ([c.name for c in rows.description], rows.fetchall()) for view, rows in stored.items()
        }

    # A story now takes its title from its biggest day, so that column is derived differently.
    columns, rows = stored["stories"]
    place = columns.index("title")
    stored["stories"] = (
        columns[:place] + columns[place + 1 :],
        [row[:place] + row[place + 1 :] for row in rows],
    )
    for view, (columns, rows) in stored.items():
        assert rows
        assert sorted(map(str, select(f"select {', '.join(columns)} from {view}"))) == sorted(map(str, rows))

    with transaction() as connection:
        collection = find_collection(connection, "default")
    [(id, namespace, text, author, created_at)] = select(
        "select id, namespace, text, author, created_at from stored_posts order by created_at limit 1"
    )
    recounted = post(
        id,
        text,
        namespace=namespace,
        author=author,
        created_at=created_at,
        likes=999,
        seen_at=datetime.now(UTC),
    )
    assert save(collection, recounted) == 0
    assert analyse()[0] == ["rank"], "a closed day is ranked again from its stored clusters"


def test_a_database_of_a_newer_release_is_refused(database):
    select("update hottopic_version set version_num = '9999' returning 1")
    with pytest.raises(HottopicError, match="newer release"), open_engine(database).begin() as connection:
        upgrade_schema(connection)


def test_every_column_of_the_main_views_is_explained(database):
    unexplained = select(
        """select attrelid::regclass::text, attname from pg_attribute
           where attrelid = any(%s::regclass[]) and col_description(attrelid, attnum) is null""",
        list(VIEWS[:5]),
    )
    assert unexplained == []


def test_the_table_definitions_match_the_migrated_schema(database):
    for module in Path(store.__file__).parent.glob("*/tables.py"):
        import_module(f"hottopic.store.{module.parent.name}.tables")

    def describe(tables):
        return {
            (
                table.name,
                column.name,
                column.type.compile(connection.dialect).split(" COLLATE")[0],
                column.nullable,
                column.primary_key,
            )
            for table in tables.values()
            for column in table.columns
            if table.name != VERSION_TABLE
        }

    with transaction() as connection:
        migrated = MetaData()
        migrated.reflect(connection)
    assert describe(metadata.tables) == describe(migrated.tables)
