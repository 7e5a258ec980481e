from urllib.parse import urlsplit

import psycopg
import pytest

from hottopic.store.admin.access import PUBLIC_VIEWS, grant_read_only_login, run_users_query
from hottopic.store.database import snapshot, transaction
from tests.made_up import post, save, select


@pytest.mark.parametrize("statement", ["delete from stored_posts", "commit; delete from stored_posts"])
def test_a_users_query_cannot_write(collection, statement):
    save(collection, post("1"))
    with pytest.raises(psycopg.Error, match=r"read-only|multiple commands"), snapshot() as connection:
        run_users_query(connection, statement)
    assert select("select count(*) from posts") == [(1,)]


def test_the_read_only_login_reads_the_views_and_nothing_else(collection, database):
    with transaction() as connection:
        url = grant_read_only_login(connection, database, "pw")
    with transaction() as connection:
        assert grant_read_only_login(connection, database, "pw") == url
    with psycopg.connect(url, autocommit=True) as reader:
        for view in PUBLIC_VIEWS:
            assert reader.execute(f"select count(*) from {view}").fetchone() == (0,)
        for statement in ("delete from stored_posts", "select from collections", "create table mine ()"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(statement)


def test_the_read_only_url_keeps_the_options_but_not_the_owners_secrets(collection, database):
    options = "sslmode=prefer&options=-c%20work_mem%3D5MB&sslpassword=hunter2"
    with transaction() as connection:
        url = grant_read_only_login(connection, f"{database}?{options}", "pw")
    assert urlsplit(url).query.split("&") == ["options=-c%20work_mem%3D5MB", "sslmode=prefer"]
    with psycopg.connect(url) as reader:
        assert reader.execute("show work_mem").fetchone() == ("5MB",)
