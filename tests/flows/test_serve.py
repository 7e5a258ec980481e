"""An operator's day with `hottopic serve`. One long test, because each run starts a process."""

import os
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from prefect import get_client
from prefect.states import Cancelling, Running, Scheduled

from hottopic.config.settings import Choices
from hottopic.fingerprint import fingerprint
from hottopic.flows.scheduled import scheduled_report
from hottopic.pipeline.collections import open_collection
from tests.made_up import MONDAY, save, stored_rankings, week_posts
from tests.watching import (
    ask_prefect,
    blocking,
    find_processes,
    list_family,
    list_unfinished,
    wait_for,
)


@pytest.fixture
def client(prefect_server):
    with get_client(sync_client=True) as client:
        yield client


def test_runs_are_bounded_end_when_stopped_and_keep_their_place_over_a_restart(
    home, database, start, webhook, prefect_server, client
):
    names = first, second, third = [f"{letter}-{uuid4().hex[:8]}" for letter in "abc"]
    # No schedule fires by itself for 55 minutes.
    report_at = datetime.now(UTC) - timedelta(minutes=5)
    table = f"report_at = {report_at:%H:%M:%S}\nnotify = ['{webhook.url}']"
    Path("hottopic.toml").write_text("\n".join(f"[collections.{name}]\n{table}" for name in names))
    for name in names:
        save(open_collection(name, Choices()), *week_posts(0))

    old = scheduled_report.to_deployment(first, tags=[f"home-{fingerprint(home)[:8]}"]).apply()
    left_by_first_release = client.create_flow_run_from_deployment(old, state=Running()).id

    def read_deployments():
        found = ask_prefect(prefect_server, "deployments", deployments={"tags": {"any_": names}})
        return {deployment["name"]: deployment for deployment in found}

    def list_runs(name, *types, job="report"):
        assert serve.poll() in (None, 0), serve.log.read_text()
        runs = ask_prefect(
            prefect_server,
            "flow_runs",
            deployments={"name": {"any_": [f"{name}-{job}"]}},
            flow_runs={"state": {"type": {"any_": types}}},
        )
        return sorted(runs, key=lambda run: run["expected_start_time"])

    def await_ranking_task(name):
        """Return the collection's run once Prefect shows it at work on a day."""
        [run] = wait_for(lambda: list_runs(name, "RUNNING"))
        wait_for(lambda: f"rank {MONDAY}" in list_unfinished(prefect_server, run["id"]))
        return run["id"]

    def list_engines():
        return {
            child.cmdline()[-1]: child for child in serve.children() if "prefect.engine" in child.cmdline()
        }

    def list_states(run_id):
        assert list_unfinished(prefect_server, run_id) == []
        return [run["state_name"] for run in list_family(prefect_server, run_id)]

    def list_notices():
        return [message for message in webhook.messages if "failed" in message["title"]]

    with blocking(database, "lock table assignments in share mode"):
        serve = start("hottopic", "serve", "--jobs", 2, start_new_session=True)
        first_run, second_run = await_ranking_task(first), await_ranking_task(second)
        before = read_deployments()
        assert set(before) == {f"{name}-{job}" for name in names for job in ("report", "rank-again")}
        assert before[f"{first}-report"]["tags"] == ["hottopic", first]
        assert list_states(left_by_first_release) == ["Crashed"]
        assert set(list_engines()) == {first_run, second_run}

        # A free place goes to another collection, though the first has a run that has waited longer.
        long_ago = Scheduled(scheduled_time=datetime.now(UTC) - timedelta(hours=1))
        again = client.create_flow_run_from_deployment(
            before[f"{first}-rank-again"]["id"], parameters={"day": str(MONDAY)}, state=long_ago
        )
        list_engines()[second_run].kill()
        third_run = await_ranking_task(third)
        assert set(list_engines()) == {first_run, third_run}
        assert list_states(second_run) == ["Crashed", "Crashed"]
        [notice] = list_notices()
        assert second in notice["title"] and "lack of memory" in notice["message"]

        client.set_flow_run_state(third_run, Cancelling())
        wait_for(lambda: f"{third}: Cancelled" in serve.log.read_text())
        assert list_states(third_run) == ["Cancelled", "Cancelled"]
        assert set(list_engines()) == {first_run}

        os.killpg(serve.pid, signal.SIGINT)
        assert serve.wait(60) == 0, serve.log.read_text()
        assert list_states(first_run) == ["Cancelled", "Cancelled"]
        assert list_notices() == [notice]
        assert find_processes(home) == []

    # While it is stopped, one schedule and one deployment are paused, and the third misses two runs.
    paused = before[f"{first}-report"]
    client.update_deployment_schedule(paused["id"], paused["schedules"][0]["id"], active=False)
    client.pause_deployment(before[f"{second}-report"]["id"])
    missed = wait_for(lambda: (runs := list_runs(third, "SCHEDULED"))[1:] and runs[:2])
    for run in missed:
        client.set_flow_run_state(run["id"], Scheduled(scheduled_time=datetime.now(UTC)), force=True)

    serve = start("hottopic", "serve")
    wait_for(lambda: serve.log.read_text().count(": Completed.") == 2 and list_runs(third, "SCHEDULED"))
    after = read_deployments()
    for name, deployment in before.items():
        assert after[name]["id"] == deployment["id"]
        assert [each["id"] for each in after[name]["schedules"]] == [
            each["id"] for each in deployment["schedules"]
        ]
    assert not after[f"{first}-report"]["schedules"][0]["active"]
    assert after[f"{second}-report"]["paused"]
    for name in (first, second):
        assert list_runs(name, "SCHEDULED", "PENDING", "RUNNING", "COMPLETED") == []
    assert [list_states(run["id"])[0] for run in missed] == ["Completed", "Skipped"]
    assert len(list_runs(third, "PENDING", "RUNNING", "COMPLETED")) == 1

    assert list_states(again.id) == ["Completed"] * 2
    assert stored_rankings(first) == stored_rankings(third) != []
    page = wait_for(lambda: serve.log.read_text().partition(f"Latest ranking of {first}: ")[2].split())[0]
    assert page.endswith(f"/{first}/{MONDAY}.html")
    assert httpx.get(page).status_code == 200

    serve.terminate()
    assert serve.wait(60) == 0
    for deployment in after.values():  # or the shared server would go on scheduling them
        client.delete_deployment(deployment["id"])
