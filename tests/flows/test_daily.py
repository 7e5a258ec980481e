from datetime import timedelta
from pathlib import Path

import psycopg
import pytest

from hottopic.errors import HottopicError
from hottopic.flows.daily import daily
from hottopic.pipeline import stages
from hottopic.store.database import is_transient
from tests.made_up import MONDAY, expected_rankings, select, stored_rankings, write_days
from tests.sources.crawling import find_problems

pytestmark = pytest.mark.usefixtures("database", "prefect_server")


def test_a_wiped_database_is_rebuilt(make_database):
    path = write_days("posts.csv", 0)
    daily(files=[path])
    make_database(is_migrated=False)
    daily(files=[path])
    assert stored_rankings() == expected_rankings(path)


def test_a_bad_day_and_a_bad_file_block_nothing_else_and_are_not_retried(monkeypatch):
    path = write_days("posts.csv", 0, 1)
    Path("notes.csv").write_text("colour,size\nred,3\n")
    rank_topics, attempts = stages.rank_topics, []

    def fail_on_monday(day, *arguments):
        if not day.history:
            attempts.append(day)
            raise HottopicError("a made-up fault")
        return rank_topics(day, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(stages, "rank_topics", fail_on_monday)
        with pytest.raises(HottopicError, match=r"notes\.csv.*2025-03-10: a made-up fault"):
            daily(files=[Path("notes.csv").resolve(), path])
    assert len(attempts) == 1
    assert select("select distinct day from hot_topics") == [(MONDAY + timedelta(1),)]
    assert "a made-up fault" in find_problems()[0]

    daily()
    assert stored_rankings() == expected_rankings(path)
    assert find_problems() == []


def test_a_lost_connection_is_transient_and_a_wrong_password_is_not(database):
    with pytest.raises(psycopg.Error) as lost, psycopg.connect(database) as connection:
        connection.execute("select pg_terminate_backend(pg_backend_pid())")
    with pytest.raises(psycopg.Error) as refused:
        psycopg.connect(database, password="wrong")
    assert is_transient(lost.value)
    assert not is_transient(refused.value)
