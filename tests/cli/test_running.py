"""When `run` finds nothing to do, and so starts no Prefect."""

import shutil
from pathlib import Path

import pytest

from hottopic.cli.running import has_nothing_to_do, were_imported
from hottopic.config.options import Options
from hottopic.config.settings import Choices
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.collections import open_collection
from hottopic.pipeline.idleness import LAST_STAGE
from hottopic.pipeline.stages import STAGES
from hottopic.tasks.analyse import run_stage
from hottopic.tasks.ingest import import_file
from hottopic.tasks.link import link_stories
from tests.made_up import MONDAY, analyse, select, write_days
from tests.report.shortcuts import publish


def is_idle(**flags):
    return has_nothing_to_do(open_collection("default", Choices(**flags)), Choices(**flags))


def catch_up():
    for step in (analyse, lambda: link_stories.fn("default"), publish):
        assert not is_idle()
        step()
    assert is_idle()


@pytest.fixture
def path(collection):
    path = write_days("posts.csv", 0)
    import_file.fn("default", path, ReadOptions())
    catch_up()
    return path


def test_whatever_a_task_would_act_on_is_noticed(path, home, monkeypatch):
    assert STAGES[-1].name == LAST_STAGE
    assert were_imported("default", [path], ReadOptions())
    assert not were_imported("default", [path, write_days("more.csv", 1)], ReadOptions())
    assert not were_imported("another", [path], ReadOptions())
    assert not is_idle(method="mdpc")

    settings = Path("hottopic.toml")
    settings.write_text("[collections.default]\nmuted_words = ['storm']")
    catch_up()
    assert not is_idle(granularity=1.5)
    catch_up()
    run_stage("preprocess", "default", MONDAY, Options(), False)  # as a run does that is then killed
    catch_up()

    with monkeypatch.context() as patch:
        patch.setattr("hottopic.pipeline.idleness.__version__", "9.0")
        assert not is_idle()
    (killed := home / "running" / "some-run").parent.mkdir()
    killed.touch()
    assert not is_idle()
    killed.unlink()
    assert is_idle()
    shutil.rmtree(home / "reports")
    assert not is_idle()
    publish()
    settings.write_text(settings.read_text() + "\nsources = [{ type = 'folder', path = '.' }]")
    assert not is_idle()


def test_a_backfill_of_closed_days_leaves_work_for_the_open_ones(path):
    import_file.fn("default", write_days("more.csv", 1, 2, 3), ReadOptions())
    catch_up()
    run_stage("rank", "default", MONDAY, Options(muted_words=("storm",)), True)
    link_stories.fn("default")
    publish()
    assert not is_idle()
    assert set(analyse()) == {1, 2, 3}


def test_an_idle_run_prints_the_ranking_clears_a_failure_and_loads_neither_prefect_nor_the_detector(
    path, home, hottopic, monkeypatch
):
    select("update collections set last_error = 'an earlier failure' returning 1")
    monkeypatch.delenv("PREFECT_API_URL")
    top = hottopic("top").stdout
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = hottopic("run")
    assert done.stdout == top and "Nothing is new." in done.stderr
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlalchemy" in imported and not imported & {"prefect", "numba", "scipy", "pandas.core"}
    assert not (home / "prefect").exists()
    assert select("select last_error, last_run_at is not null from collections") == [(None, True)]


def test_status_shows_a_run_whose_prefect_could_not_start(path, home, hottopic, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL")
    (home / "prefect").mkdir()
    (home / "prefect" / "migrated").touch()
    (home / "prefect" / "prefect.db").write_text("not a database " * 100)
    assert "did not start" in hottopic("run", write_days("more.csv", 1), expect=1).stderr
    assert "The last run failed: The Prefect server did not start" in hottopic("status", expect=1).stdout


def test_a_run_that_is_refused_for_its_database_starts_no_prefect(home, hottopic, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL")
    monkeypatch.setenv("HOTTOPIC_HOME", str(home / "new"))
    monkeypatch.setenv("HOTTOPIC_DATABASE_URL", "nonsense")
    assert "database URL" in hottopic("run", write_days("posts.csv", 0), expect=1).stderr
    assert not (home / "new").exists()
