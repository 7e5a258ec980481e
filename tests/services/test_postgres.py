import os
import shutil

import psycopg
import pytest

from hottopic.services.postgres import PrivatePostgres
from hottopic.services.service import is_alive
from tests.watching import wait_for


@pytest.mark.slow
def test_a_server_follows_its_home_when_that_is_renamed_but_not_when_it_is_copied(home):
    first, renamed, copy = (PrivatePostgres(home / name) for name in ("first", "renamed", "copy"))
    first.keep(True)
    server = first.find_process()
    try:
        copy.data.mkdir(parents=True)
        shutil.copy(first.data / "postmaster.pid", copy.data)
        assert copy.find_process() is None
        (copy.data / "postmaster.pid").write_text(str(os.getpid()))  # as if the pid had been reused
        assert copy.find_process() is None

        first.folder.parent.rename(renamed.folder.parent)
        assert renamed.keep(True) and renamed.find_process() == server
        assert not renamed.keep(False)
        assert not is_alive(server)
    finally:
        if is_alive(server):
            first.stop(server)


@pytest.mark.slow
def test_a_server_that_lives_for_one_command_reclaims_deleted_rows(home):
    server = PrivatePostgres(home)
    server.keep(True)
    try:
        with psycopg.connect(server.url(), autocommit=True) as connection:
            connection.execute("create table replaced as select generate_series(1, 10000)")
            connection.execute("delete from replaced")
        with psycopg.connect(server.url(), autocommit=True) as connection:
            is_empty = "select pg_relation_size('replaced') = 0"
            wait_for(lambda: connection.execute(is_empty).fetchone()[0], seconds=30)
    finally:
        server.keep(False)
