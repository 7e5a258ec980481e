import json
import os
from datetime import timedelta
from pathlib import Path

import pytest

from hottopic.config.options import Options
from hottopic.flows.backfill import count_workers
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.batches import DayBatch
from hottopic.tasks.ingest import import_file
from tests.made_up import MONDAY, analyse, expected_rankings, select, stored_rankings, write_days
from tests.watching import blocking, list_unfinished, wait_for

pytestmark = pytest.mark.usefixtures("prefect_server")

# As sitecustomize.py, this kills each worker in its first write to a queue, while it holds the queue's lock.
DYING_IN_A_WRITE = """
import os, signal, sys, threading
from multiprocessing.connection import Connection

def send_bytes(self, *arguments, send=Connection.send_bytes):
    if threading.current_thread().name == "QueueFeederThread":
        open("died", "w").close()
        os.kill(os.getpid(), signal.SIGKILL)
    send(self, *arguments)

if "--multiprocessing-fork" in sys.orig_argv:
    Connection.send_bytes = send_bytes
"""


@pytest.fixture
def path(collection):
    path = write_days("posts.csv", 0, 1, 5)
    import_file.fn("default", path, ReadOptions())
    analyse()
    return path


def test_local_processes_give_the_serial_result_in_a_new_zone_though_one_is_killed(
    path, home, database, start, prefect_server
):
    with blocking(database, "lock table assignments in share mode") as wait_for_session:
        run = start("hottopic", "backfill", "--timezone", "America/Chicago", "--workers", 2)
        wait_for_session(run)
        [run_id] = [lock.name for lock in home.glob("running/*")]
        wait_for(lambda: sum("rank" in name for name in list_unfinished(prefect_server, run_id)) == 2)
        workers = [child for child in run.children() if "spawn_main" in " ".join(child.cmdline())]
        workers[0].kill()
        wait_for(lambda: not any(worker.is_running() for worker in workers))
    assert run.wait(120) == 0
    assert stored_rankings() == expected_rankings(path, timezone="America/Chicago")
    assert "A worker was killed" in run.log.read_text()
    wait_for(lambda: not list_unfinished(prefect_server, run_id), seconds=30)


def test_the_command_ends_though_a_worker_is_killed_while_it_reports_to_prefect(path, start):
    Path("sitecustomize.py").write_text(DYING_IN_A_WRITE)
    environment = os.environ | {"PYTHONPATH": str(Path.cwd())}
    run = start("hottopic", "backfill", "--granularity", 1.5, "--workers", 2, env=environment)
    assert run.wait(120) == 0
    assert Path("died").exists()
    assert stored_rankings() == expected_rankings(path, granularity=1.5)


def test_a_dask_cluster_gives_the_serial_result_though_a_worker_is_killed(path, database, start):
    scheduler = Path("scheduler.json")
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        scheduler,
    ]
    start("distributed.cli.dask_scheduler", *local, "--port", 0)
    workers = [start("distributed.cli.dask_worker", *local, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    wait_for(lambda: all("Registered to" in worker.log.read_text() for worker in workers))
    address = json.loads(scheduler.read_text())["address"]

    tuesday = MONDAY + timedelta(1)
    with blocking(database, "lock table assignments in share mode") as wait_for_session:
        run = start(
            "hottopic", "backfill", "--from", tuesday, "--method", "mdpc", "--topics", 3, "--dask", address
        )
        wait_for_session(run)
        workers[0].kill()
    assert run.wait(120) == 0

    before = [topic for topic in expected_rankings(path) if topic[0] < tuesday]
    after = [topic for topic in expected_rankings(path, method="mdpc", topics=3) if topic[0] >= tuesday]
    assert stored_rankings() == before + after
    assert select("select method from collections") == [("mdpc",)]
    assert "ranked" in "".join(worker.log.read_text() for worker in workers)


@pytest.mark.parametrize(
    ("posts", "method", "is_parallel"),
    [
        ([2_500, 2_500], "peaks", False),
        ([500_000, 100], "peaks", False),
        ([500_000, 500_000], "peaks", True),
        ([4] * 4_000, "peaks", True),
        ([2_500, 2_500], "mdpc", True),
    ],
)
def test_workers_are_started_only_for_work_that_repays_them(posts, method, is_parallel, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    days = [DayBatch([MONDAY], Options(method), count) for count in posts]
    assert count_workers(days) == (8 if is_parallel else 1)
