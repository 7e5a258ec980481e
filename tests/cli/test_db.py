"""`db`, and that no command which only reads makes a home."""

from pathlib import Path

import psycopg
import pytest
from alembic import command
from alembic.config import Config

from hottopic.errors import HottopicError
from hottopic.store.admin.schema import FOLDER, list_created_objects, list_revisions, read_revision
from hottopic.store.database import open_engine, snapshot
from tests.commands import call
from tests.made_up import analyse, post, save, select, stored_rankings, week_posts

NEW_COLLECTION = "insert into collections (name, timezone, method, tuning) values (%s, 'UTC', 'peaks', '{}')"


@pytest.mark.parametrize(
    "line",
    [
        *("top", "report", "search otter", "show 1", "sql select", "status", "ui", "backfill"),
        *("db url", "db url --read-only", "db stop", "db backup nightly.dump"),
        *("forget --post 1", "prune --older-than 9"),
    ],
)
def test_a_mistyped_home_is_named_and_not_made(home, monkeypatch, line):
    monkeypatch.setenv("HOTTOPIC_HOME", str(home / "mistyped"))
    monkeypatch.delenv("PREFECT_API_URL")
    with pytest.raises(HottopicError, match="mistyped"):
        call(line)
    assert not (home / "mistyped").exists() and not Path("nightly.dump").exists()


def test_a_backup_restores_whole_and_takes_the_discarded_pages_away(collection, make_database, home):
    save(collection, *week_posts(0, 1))
    analyse()
    before = stored_rankings(), select("select * from posts order by id")
    reader = call("db url --read-only").strip()
    call("db backup backup")
    with pytest.raises(HottopicError, match="not empty"):
        call("db restore backup")

    save(collection, post("after the backup"))
    for name in (
        "index.html",
        "gone/index.html",
        "gone/2025-03-10.html",
        "gone/week-2025-03-10.html",
        "gone/weeks.html",
        "gone/story-7.html",
        "gone/words-2025-03-10.js",
        "default/stories.html",
        "default/mine.txt",
    ):
        (home / "reports" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "reports" / name).touch()
    call("db restore backup --replace")
    assert (stored_rankings(), select("select * from posts order by id")) == before
    assert sorted(path.name for path in (home / "reports").rglob("*")) == ["default", "mine.txt"]
    with psycopg.connect(reader) as connection:
        assert connection.execute("select count(*) from posts").fetchone() == (len(before[1]),)

    make_database(is_migrated=False)
    call("db restore backup")
    assert (stored_rankings(), select("select * from posts order by id")) == before
    assert analyse() == {}
    assert save(collection, *week_posts(1, 2)) == len(week_posts(2))


def test_a_backup_replaces_only_a_backup_and_never_a_full_one_with_an_empty_one(collection, make_database):
    save(collection, post("1"))
    Path("notes").write_text("not a backup")
    with pytest.raises(HottopicError, match="not a backup"):
        call("db backup notes")
    assert Path("notes").read_text() == "not a backup"

    Path("latest").symlink_to("nightly")
    for _ in range(2):
        call("db backup latest")
    good = Path("nightly").read_bytes()
    assert Path("latest").is_symlink() and Path("nightly").stat().st_mode & 0o777 == 0o600
    for is_migrated, cause in ((True, "has no posts"), (False, "no hottopic data")):
        make_database(is_migrated)
        with pytest.raises(HottopicError, match=cause):
            call("db backup latest")
    assert Path("nightly").read_bytes() == good


def test_a_bad_backup_leaves_the_database_as_it_was(collection):
    save(collection, *week_posts(0))
    call("db backup good")
    whole = Path("good").read_bytes()
    Path("cut").write_bytes(whole[:-300])
    Path("notes").write_text("these are not the posts")
    select("update hottopic_version set version_num = '9999' returning 1")
    call("db backup newer")
    select("update hottopic_version set version_num = %s returning 1", list_revisions()[-1])
    save(collection, post("after the backups"))
    for name, cause in (("cut", "pg_restore"), ("notes", "not an archive"), ("newer", "newer release")):
        with pytest.raises(HottopicError, match=cause):
            call(f"db restore {name} --replace")
    assert select("select count(*) from posts") == [(len(week_posts(0)) + 1,)]


def test_a_backup_of_the_first_release_replaces_a_database_of_this_one(make_database):
    with open_engine(make_database(is_migrated=False)).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER))
        command.upgrade(config, "0003")
        connection.exec_driver_sql(NEW_COLLECTION, ("old",))
    call("db backup old.dump")

    make_database()
    select(f"{NEW_COLLECTION} returning 1", "new")
    call("db restore old.dump --replace")
    assert select("select name from collections") == [("old",)]
    with snapshot() as connection:
        assert read_revision(connection) == list_revisions()[-1]


def test_restoring_knows_all_that_the_migrations_create(database):
    created = select(
        """select relname from pg_class c
           where relnamespace = 'public'::regnamespace and relkind in ('r', 'v', 'm', 'S', 'c')
             and not exists (select from pg_depend where objid = c.oid and relkind = 'S' and deptype = 'i')
           union select proname from pg_proc where pronamespace = 'public'::regnamespace"""
    )
    assert {name for (name,) in created} <= {name for _, name in list_created_objects(list_revisions()[-1])}
