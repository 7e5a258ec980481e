import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from uuid import uuid4

import pytest
from prefect.artifacts import create_table_artifact

from hottopic.tasks.artifacts import Artifacts, blank_old_events
from tests.made_up import MONDAY
from tests.ranked import OTTERS, rank_day, report_of
from tests.watching import ask_prefect

pytestmark = pytest.mark.filterwarnings("ignore:Artifact creation outside")


def await_events(server, key, action, count=1):
    """Return, as text, all events about an artifact once the server has stored the awaited ones."""
    about_it = {"resource": {"labels": {"prefect.resource.name": key}}}
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        events = ask_prefect(server, "events", filter=about_it)["events"]
        if sum(each["event"] == f"prefect.artifact-collection.{action}" for each in events) >= count:
            return str(events).lower()
        time.sleep(0.3)
    raise AssertionError(f"no event says that {key} was {action}")


def test_the_ranking_is_in_the_ui_and_in_no_event(collection, prefect_server):
    rank_day(collection, 0, {OTTERS: 3})
    artifacts = Artifacts("default", uuid4().hex)
    key = f"{artifacts.prefix}-{MONDAY}"
    for run_id in (None, uuid4(), None):  # it is made, moved to a run, and renewed there
        artifacts.replace(report_of(collection, 0), run_id)
        artifacts.finish()
    for resource in ("artifacts", "artifacts/latest"):
        [shown] = ask_prefect(prefect_server, resource, artifacts={"key": {"any_": [key]}})
        assert OTTERS in shown["data"]
        assert shown["flow_run_id"] is not None
        assert "3 posts" in shown["description"]
    artifacts.delete(MONDAY)
    artifacts.finish()
    assert "otter" not in await_events(prefect_server, key, "deleted", count=2)


def test_the_events_of_the_first_release_are_blanked_and_deleting_its_artifact_adds_none(prefect_server):
    artifacts, day = Artifacts("default", uuid4().hex), MONDAY + timedelta(1)
    key = f"{artifacts.prefix}-{day}"
    create_table_artifact([{"title": OTTERS}], key)
    assert "otter" in await_events(prefect_server, key, "created")
    blank_old_events(prefect_server.folder / "prefect.db")
    artifacts.delete(day)
    artifacts.finish()
    assert "otter" not in await_events(prefect_server, key, "deleted")


def test_deleted_words_leave_the_bytes_of_the_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "prefect.db", isolation_level=None)) as server:
        server.executescript(
            f"""pragma journal_mode = wal; pragma secure_delete = off;
            create table events (event, payload); create table artifact (data);
            insert into artifact values ('{OTTERS * 500}'); pragma wal_checkpoint;
            insert into artifact values ('{OTTERS}'); delete from artifact;"""
        )

        def list_files_with_words():
            return sorted(file.name for file in tmp_path.glob("prefect.db*") if b"Otter" in file.read_bytes())

        assert list_files_with_words() == ["prefect.db", "prefect.db-wal"]
        blank_old_events(tmp_path / "prefect.db")
        assert list_files_with_words() == []
