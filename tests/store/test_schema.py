from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest

from hottopic.errors import HottopicError
from hottopic.store.collections import find_collection
from hottopic.store.database import open_engine, transaction
from hottopic.store.schema import upgrade_schema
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
