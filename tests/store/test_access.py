import psycopg
import pytest

from hottopic.errors import HottopicError
from hottopic.store.admin.access import PUBLIC_VIEWS, grant_read_only_login, run_users_query
from hottopic.store.admin.backup import back_up, restore
from hottopic.store.database import snapshot, transaction
from tests.made_up import analyse, post, save, select, stored_rankings, week_posts


@pytest.mark.parametrize("statement", ["delete from stored_posts", "commit; delete from stored_posts"])
def test_a_users_query_cannot_write(collection, statement):
    save(collection, post("1"))
    with pytest.raises(psycopg.Error, match=r"read-only|multiple commands"), snapshot() as connection:
        run_users_query(connection, statement)
    assert select("select count(*) from posts") == [(1,)]


def test_the_read_only_login_reads_the_views_and_nothing_else(collection):
    with transaction() as connection:
        url = grant_read_only_login(connection)
    with transaction() as connection:
        assert grant_read_only_login(connection) == url
    with psycopg.connect(url, autocommit=True) as reader:
        for view in PUBLIC_VIEWS:
            assert reader.execute(f"select count(*) from {view}").fetchone() == (0,)
        for statement in ("delete from stored_posts", "select from collections", "create table mine ()"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(statement)


def test_a_backup_restores_whole_into_another_database(collection, make_database, tmp_path):
    save(collection, *week_posts(0, 1))
    analyse()
    before = stored_rankings(), select("select * from posts order by id")
    back_up(tmp_path / "backup")
    with pytest.raises(HottopicError, match="not empty"):
        restore(tmp_path / "backup", is_replacing=False)
    save(collection, post("after the backup"))
    restore(tmp_path / "backup", is_replacing=True)
    assert (stored_rankings(), select("select * from posts order by id")) == before

    make_database(is_migrated=False)
    restore(tmp_path / "backup", is_replacing=False)
    assert (stored_rankings(), select("select * from posts order by id")) == before
    assert analyse() == {}
    assert save(collection, *week_posts(1, 2)) == len(week_posts(2))


def test_a_file_that_is_no_backup_is_refused(collection, tmp_path):
    (tmp_path / "notes").write_text("these are not the posts")
    with pytest.raises(HottopicError, match="archive"):
        restore(tmp_path / "notes", is_replacing=True)
