"""Watching other processes, and stopping them at a chosen point."""

import time
from contextlib import contextmanager

import httpx
import psutil
import psycopg


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


@contextmanager
def blocking(url, statement):
    """Hold the statement's locks. Yields a function that waits until some session runs into them."""
    with psycopg.connect(url) as holder:
        holder.execute(statement)

        def wait_for_session(process=None):
            def find():
                assert process is None or process.poll() is None, process.log.read_text()
                waiting = (
                    "select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))"
                )
                return holder.execute(waiting).rowcount

            wait_for(find)

        try:
            yield wait_for_session
        finally:
            holder.close()


def find_processes(home):
    """Return the live processes that were started with this home, or that serve it."""
    return [
        process
        for process in psutil.process_iter(["cmdline", "environ", "status"])
        if process.info["status"] != psutil.STATUS_ZOMBIE
        and (
            (process.info["environ"] or {}).get("HOTTOPIC_HOME") == str(home)
            or str(home) in " ".join(process.info["cmdline"] or [])
        )
    ]


def ask_prefect(server, resource, **body):
    login = tuple(server.login.split(":"))
    answer = httpx.post(f"{server.ui_url}/api/{resource}/filter", json=body, auth=login, timeout=60)
    return answer.raise_for_status().json()


def list_family(server, run_id):
    """Return a flow run and all its subflows, the run first."""
    [run] = ask_prefect(server, "flow_runs", flow_runs={"id": {"any_": [str(run_id)]}})
    children = ask_prefect(server, "flow_runs", flow_runs={"parent_flow_run_id": {"any_": [str(run_id)]}})
    return [run, *(member for child in children for member in list_family(server, child["id"]))]


def list_attached(server, resource, *runs):
    """Return the task_runs, logs or artifacts of some flow runs."""
    of_runs = {"flow_run_id": {"any_": [run["id"] for run in runs]}}
    return ask_prefect(server, resource, **{resource: of_runs})


def list_unfinished(server, run_id):
    """Return the names of a run, its subflows and their tasks, for those that have not ended."""
    family = list_family(server, run_id)
    return [
        run["name"]
        for run in family + list_attached(server, "task_runs", *family)
        if run["state_type"] in ("PENDING", "RUNNING", "CANCELLING")
    ]
