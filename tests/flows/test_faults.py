"""Faults in real servers and processes. Each must end with the rankings of an undisturbed run."""

import os
import subprocess
from collections import Counter
from contextlib import suppress

import httpx
import psutil
import psycopg
import pytest

from hottopic.services.postgres import PrivatePostgres
from hottopic.services.prefect_server import PrivatePrefect
from tests.made_up import RANKINGS, expected_rankings, week_rows, write_days
from tests.watching import ask_prefect, blocking, find_processes, list_family, list_unfinished, wait_for


def assert_undisturbed(url, *paths, posts):
    with psycopg.connect(url) as connection:
        assert connection.execute(RANKINGS, ["default"]).fetchall() == expected_rankings(*paths)
        assert connection.execute("select count(*) from posts").fetchone() == (posts,)
        assert connection.execute("select count(*) from hot_topics where story_id is null").fetchone() == (0,)


def finish(process):
    assert process.wait(180) == 0, process.log.read_text()


def test_a_kill_in_the_migration_and_in_each_stage(make_database, prefect_server, start, hottopic, home):
    database = make_database(is_migrated=False)
    path = write_days("posts.csv", 0, 1)

    killed = set()

    def kill_at(statement):
        with blocking(database, statement) as wait_for_session:
            run = start("hottopic", "run", path)
            wait_for_session(run)
            run.kill()
        run.wait()
        killed.update(lock.name for lock in home.glob("running/*"))

    kill_at("create table assignments ()")
    hottopic("sql", "select 1")
    for written_by_stage in ("import_skips", "day_terms", "post_vectors", "post_densities", "assignments"):
        kill_at(f"lock table {written_by_stage} in share mode")
    hottopic("ui", "--no-browser")  # it ends the last of the killed runs, and each run ended the one before
    assert len(killed) == 5
    for run_id in killed:
        assert list_family(prefect_server, run_id)[0]["state_name"] == "Crashed"
        assert list_unfinished(prefect_server, run_id) == []
    assert "waiting for analysis" in hottopic("status", expect=1).stdout
    hottopic("run", path)
    assert_undisturbed(database, path, posts=len(week_rows(0, 1)))


def test_a_new_home_survives_kills_rivals_and_the_loss_of_its_servers(home, start, hottopic, monkeypatch):
    """One long test, because each start of a Prefect server is slow."""
    for name in ("PREFECT_API_URL", "PREFECT_API_AUTH_STRING"):
        monkeypatch.delenv(name)
    postgres, prefect = PrivatePostgres(home), PrivatePrefect(home)
    first, second = write_days("first.csv", 0), write_days("second.csv", 1)

    for command, half_made in [("serve", "postgres/draft-*/data/global"), ("ui", "prefect/prefect.db-wal")]:
        victim = start("hottopic", command)
        wait_for(lambda half_made=half_made: list(home.glob(half_made)))
        for process in [victim, *victim.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    for rival in [start("hottopic", "run", first), start("hottopic", "run", first)]:
        finish(rival)
    assert find_processes(home) == []

    ui = start("hottopic", "ui")
    wait_for(lambda: "Prefect UI" in ui.log.read_text())
    assert prefect.password not in ui.log.read_text()
    assert httpx.post(f"{prefect.ui_url}/api/flow_runs/filter").status_code == 401
    assert [run["state_name"] for run in ask_prefect(prefect, "flow_runs")] == ["Completed"] * 4
    states = Counter(
        (run["name"].split()[0].split("-")[0], run["state_name"]) for run in ask_prefect(prefect, "task_runs")
    )
    for step in ("import_file", "preprocess", "vectorize", "cluster", "rank"):
        assert (states[step, "Completed"], states[step, "Cached"]) == (1, 1)
    assert (states["publish_reports", "Completed"] + states["publish_reports", "Cached"]) == 2
    assert states["record_outcome", "Completed"] == 2

    hottopic("db", "start")
    with blocking(postgres.url(), "lock table post_vectors in share mode") as wait_for_session:
        run = start("hottopic", "run", second)
        wait_for_session(run)
        prefect.find_process().kill()
        postgres.ask_to_stop(postgres.find_process())
    finish(run)
    assert_undisturbed(postgres.url(), first, second, posts=len(week_rows(0, 1)))

    ui.terminate()
    ui.wait(60)
    hottopic("db", "stop")
    assert find_processes(home) == []


@pytest.fixture
def small_disk(home):
    mounted = subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=120m,mode=711", "tmpfs", home], capture_output=True
    )
    if mounted.returncode:
        pytest.skip("making a small disk needs the right to mount")
    yield home
    PrivatePostgres(home).keep(False)
    subprocess.run(["umount", "--lazy", home], check=True)


@pytest.mark.may_skip("a container seldom has the right to mount")
def test_a_full_disk(small_disk, prefect_server, hottopic):
    path = write_days("posts.csv", 0, 1, 2)
    hottopic("db", "start")
    disk = os.statvfs(small_disk)
    ballast = small_disk / "ballast"
    ballast.write_bytes(bytes(disk.f_bavail * disk.f_frsize - 600_000))

    failed = hottopic("run", path, expect=1)
    assert "No space left on device" in failed.stderr
    assert "Traceback" not in failed.stderr

    ballast.unlink()
    hottopic("run", path)
    assert_undisturbed(PrivatePostgres(small_disk).url(), path, posts=len(week_rows(0, 1, 2)))
