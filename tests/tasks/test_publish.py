import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from prefect import get_client
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterKey

from hottopic.forgetting.requests import forget
from hottopic.report.site import Site
from hottopic.store.collections import Collection
from hottopic.store.database import query, transaction
from hottopic.tasks.publish import publish_reports
from tests.made_up import MONDAY, select
from tests.ranked import BRIDGE, OTTERS, link, rank_day
from tests.stored_topics import change_topic

pytestmark = pytest.mark.filterwarnings("ignore:Artifact creation outside")


@pytest.fixture
def folder(collection, home, prefect_server):
    rank_day(collection, 0, {OTTERS: 1, BRIDGE: 3})
    rank_day(collection, 1, {BRIDGE: 3}, author="someone")
    link(collection)
    return home / "reports" / "default"


def publish():
    """Tells whether there was work to do."""
    return publish_reports.fn("default") is None


def read_artifacts():
    [(tag,)] = select("select artifact_tag from collections")
    with get_client(sync_client=True) as client:
        found = client.read_artifacts(artifact_filter=ArtifactFilter(key=ArtifactFilterKey(like_=tag)))
    return [artifact.data for artifact in found]


def read_everything(folder):
    return " ".join([*(path.read_text() for path in folder.parent.rglob("*.*")), *read_artifacts()])


def test_two_runs_at_once_publish_each_day_once_and_lost_files_come_back(folder):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(lambda _: publish(), range(2))) == [False, True]
    for name in ("2025-03-10.html", "stories.html", "../index.html"):
        (folder / name).unlink()
        assert publish()
        assert (folder / name).exists()
    assert len(read_artifacts()) == 2


def test_a_forgotten_post_survives_nowhere(collection, folder):
    publish()
    assert OTTERS in (folder / "2025-03-10.html").read_text()
    assert "zoo" in (folder / "2025-03-11.html").read_text()  # it left the top ten
    with transaction() as connection:
        forget(connection, collection, [["a0"]])
    publish()
    assert not re.search(r"\bzoo\b", read_everything(folder).lower())


def test_a_day_that_is_gone_loses_its_page_and_artifact(folder):
    publish()
    with transaction() as connection:
        query(connection, "delete from days where day = :day", day=MONDAY + timedelta(1))
    publish()
    assert "2025-03-11" not in read_everything(folder)
    assert len(read_artifacts()) == len(list(folder.glob("2*"))) == 1
    assert not publish()


def test_a_page_is_written_again_when_its_day_has_ended(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Collection, "today", lambda _: MONDAY + timedelta(1))
        publish()
    assert "in progress" in (folder / "2025-03-11.html").read_text()
    publish()
    assert "in progress" not in read_everything(folder)


def test_a_change_during_rendering_is_not_marked_published(folder, monkeypatch):
    def change(*_):
        with transaction() as connection:
            query(connection, "update analyses set published_at = null where day = :day", day=MONDAY)

    monkeypatch.setattr(Site, "write_indexes", change)
    publish()
    assert select("select day from analyses where published_at isnull") == [(MONDAY,)]


def test_a_page_follows_the_new_name_of_a_story_that_it_lists(collection, folder):
    change_topic(0, 2, name="Small news")
    publish()
    assert "Small news" in (folder / "2025-03-11.html").read_text()  # it left the top ten that day
    rank_day(collection, 2, {OTTERS: 9})
    link(collection)
    change_topic(2, 1, name="Big news")
    publish()
    for name in ("2025-03-11.html", "stories.html"):
        assert "Big news" in (folder / name).read_text() and "Small news" not in (folder / name).read_text()


def test_the_folder_is_closed_to_others_and_keeps_no_draft(folder):
    publish()
    (folder / ".killed.draft").write_text("a forgotten post")
    (folder / "stories.html").unlink()
    publish()
    assert not list(folder.glob(".*"))
    assert {path.stat().st_mode & 0o777 for path in (folder, folder.parent)} == {0o700}


def test_restoring_over_a_database_withdraws_its_pages_and_artifacts(folder, hottopic):
    hottopic("db", "backup", "before")
    publish()
    assert len(read_artifacts()) == 2
    hottopic("db", "restore", "before", "--replace")
    assert read_everything(folder) == ""
    assert publish()


def test_only_the_weeks_that_a_change_reaches_are_written_again(collection, folder):
    for day in (7, 14, 21):
        rank_day(collection, day, {BRIDGE: 3})
    link(collection)

    def list_rewritten():
        before = {path.name: path.stat().st_ino for path in folder.glob("week-*")}
        publish()
        return sorted(
            path.stem[-5:] for path in folder.glob("week-*") if before.get(path.name) != path.stat().st_ino
        )

    assert list_rewritten() == ["03-10", "03-17", "03-24", "03-31"]
    assert "week-2025-03-17.html" in (folder / "weeks.html").read_text()
    stale = "update analyses set published_at = null where day = %s returning 1"
    select(stale, MONDAY + timedelta(7))
    assert list_rewritten() == []
    select("update days set posts = 7 where day = %s returning 1", MONDAY + timedelta(7))
    select(stale, MONDAY + timedelta(7))
    assert list_rewritten() == ["03-17", "03-24"]  # the second is compared with the first
    (folder / "week-2025-03-31.html").unlink()
    assert list_rewritten() == ["03-31"]

    change_topic(0, 1, name="Another name")  # on the story's biggest day
    select(stale, MONDAY)
    assert list_rewritten() == ["03-10", "03-17", "03-24", "03-31"]  # all call the story by that name
    assert "Another name" in (folder / "week-2025-03-10.html").read_text()

    select("delete from days where day = %s returning 1", MONDAY + timedelta(21))
    publish()
    assert not (folder / "week-2025-03-31.html").exists() and not publish()
