"""Unattended runs: under `hottopic serve`, and under a Prefect worker."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from prefect import get_client
from prefect.states import Pending, Scheduled

from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.flows.scheduled import scheduled_report
from hottopic.pipeline.collections import open_collection
from tests.alerts.stream import burst, chatter
from tests.made_up import expected_rankings, save, stored_rankings, week_posts, write_days
from tests.watching import ask_prefect, find_processes, wait_for

pytestmark = pytest.mark.usefixtures("database", "prefect_server")


def test_a_schedule_fires_under_serve_and_ends_in_a_page_an_artifact_and_a_digest(
    home, start, webhook, prefect_server
):
    offset = 12 - datetime.now(UTC).hour  # a zone where it is midday, far from a change of date
    zone = f"Etc/GMT{-offset:+}"
    name = f"served-{uuid4().hex[:8]}"  # deployments outlive a test, on a server that is kept
    collection = open_collection(name, Choices(timezone=zone))
    yesterday = collection.today() - timedelta(1)
    noon = datetime.now(UTC) - timedelta(1)
    save(collection, *(post | {"created_at": noon} for post in week_posts(6)))
    report_at = datetime.now(UTC) + timedelta(hours=offset, minutes=-5)
    Path("hottopic.toml").write_text(
        f"[collections.{name}]\nreport_at = {report_at:%H:%M:%S}\nnotify = ['{webhook.url}']"
    )

    serve = start("hottopic", "serve")

    def find_scheduled_runs(state):
        assert serve.poll() is None, serve.log.read_text()
        runs = ask_prefect(prefect_server, "flow_runs", deployments={"name": {"any_": [f"{name}-report"]}})
        return [run for run in runs if run["auto_scheduled"] and run["state_name"] == state]

    # The next run is due in 55 minutes, however long serve takes to start. It is brought forward.
    upcoming = min(
        wait_for(lambda: find_scheduled_runs("Scheduled")), key=lambda run: run["expected_start_time"]
    )
    due_at = datetime.fromisoformat(upcoming["expected_start_time"])
    assert f"{due_at:%M:%S}" == f"{report_at:%M:%S}"
    with get_client(sync_client=True) as client:
        client.set_flow_run_state(upcoming["id"], Scheduled(scheduled_time=datetime.now(UTC)), force=True)
    wait_for(lambda: find_scheduled_runs("Completed") and webhook.messages, 150)
    [digest] = webhook.messages
    assert "bridge" in digest["message"].lower()
    site = re.search(r"Reports: +(\S+)", serve.log.read_text())[1]
    assert "Harbour" in httpx.get(f"{site}{name}/{yesterday}.html").text
    assert httpx.get(site, headers={"Host": "elsewhere.example"}).status_code == 403
    artifacts = ask_prefect(prefect_server, "artifacts", artifacts={"key": {"like_": name}})
    assert "bridge" in str(artifacts).lower()

    serve.terminate()
    serve.wait(60)
    assert find_processes(home) == []


def test_a_failed_scheduled_run_is_sent_to_the_targets(webhook):
    Path("hottopic.toml").write_text(
        f"""[collections.default]
        notify = ['{webhook.url}']
        sources = [{{ type = 'folder', path = 'no-such-folder' }}]"""
    )
    with pytest.raises(HottopicError):
        scheduled_report()
    assert any("no-such-folder" in message["message"] for message in webhook.messages)


def test_the_deployments_of_prefect_yaml_deploy_and_run(prefect_server):
    def prefect(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "prefect", "--no-prompt", *arguments], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    path = write_days("posts.csv", 0)
    Path("prefect.yaml").write_text((Path(__file__).parents[2] / "prefect.yaml").read_text())
    with get_client(sync_client=True) as client:
        prefect("work-pool", "create", "hottopic", "--type", "process", "--overwrite")
        prefect("deploy", "--all")
        assert (
            len(ask_prefect(prefect_server, "deployments", work_pools={"name": {"any_": ["hottopic"]}})) == 5
        )
        for name in ("scheduled-crawl/default-crawl", "scheduled-report/default-report"):
            # As a worker does after an outage, with each run that it has missed.
            scheduled = client.read_deployment_by_name(name)
            late = [client.create_flow_run_from_deployment(scheduled.id) for _ in range(3)]
            states = [client.set_flow_run_state(run.id, Pending()).state.name for run in late]
            assert states == ["Pending", "Cancelled", "Cancelled"]
            client.delete_deployment(scheduled.id)
        deployment = client.read_deployment_by_name("daily/on-demand")
        run = client.create_flow_run_from_deployment(deployment.id, parameters={"files": [str(path)]})
        prefect("worker", "start", "--pool", "hottopic", "--run-once")
        assert client.read_flow_run(run.id).state.is_completed()
    assert stored_rankings() == expected_rankings(path)


def test_a_burst_on_a_source_ends_in_exactly_one_delivered_alert(home, start, webhook, prefect_server):
    def deliver(name, posts):
        rows = ({key: str(post[key]) for key in ("id", "created_at", "text", "author")} for post in posts)
        Path(f"inbox/{name}.part").write_text("\n".join(map(json.dumps, rows)))
        Path(f"inbox/{name}.part").rename(f"inbox/{name}.jsonl")

    def list_breaking():
        assert serve.poll() is None, serve.log.read_text()
        return [message for message in webhook.messages if message["title"].startswith("Breaking")]

    def crawl_now():
        with get_client(sync_client=True) as client:
            deployments = ask_prefect(prefect_server, "deployments")
            [crawl] = [
                d
                for d in deployments
                if d["parameters"] == {"collection": "watched"} and "crawl" in d["entrypoint"]
            ]
            run = client.create_flow_run_from_deployment(crawl["id"])
            wait_for(lambda: client.read_flow_run(run.id).state.is_final())
            assert client.read_flow_run(run.id).state.is_completed()

    now = datetime.now(UTC)
    Path("inbox").mkdir()
    deliver("usual", chatter(now - timedelta(hours=49), now, per_hour=6))
    Path("hottopic.toml").write_text(
        f"""[collections.watched]
        notify = ['{webhook.url}']
        sources = [{{ type = 'folder', path = 'inbox' }}]
        alerts = {{ send = true }}"""
    )
    serve = start("hottopic", "serve")
    wait_for(lambda: list(home.glob("reports/watched/index.html")), 180)

    deliver("burst", burst(now - timedelta(minutes=20), 20))
    crawl_now()
    deliver("more", burst(now - timedelta(minutes=5), 15, minutes=5))
    crawl_now()
    [alert] = list_breaking()
    assert "fire" in alert["title"].lower()
    assert "20 people since" in alert["message"]
    serve.terminate()
    serve.wait(60)
