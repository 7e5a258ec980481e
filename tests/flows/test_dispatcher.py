import subprocess
import sys
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from prefect import get_client
from prefect.states import Running, Scheduled

from hottopic.flows.dispatcher import Dispatcher, Job
from hottopic.flows.scheduled import scheduled_report
from hottopic.flows.schedules import deploy
from hottopic.services.run_locks import RunLock
from hottopic.tasks.crawl import crawl_source
from tests.watching import ask_prefect


class IdleDispatcher(Dispatcher):
    """Starts processes that only wait."""

    def start(self, collection, run_id):
        self.client.set_flow_run_state(run_id, Running(), force=True)
        waiting = subprocess.Popen(
            [sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True
        )
        self.jobs[collection] = Job(run_id, waiting, RunLock(run_id))


def ago(minutes):
    return datetime.now(UTC) - timedelta(minutes=minutes)


@pytest.fixture
def dispatcher(home, prefect_server, monkeypatch):
    monkeypatch.setattr("hottopic.flows.dispatcher.RECORDING_SECONDS", 0)
    names = ["folder", "other", "long", "quiet", "next"]
    deployed = {deploy(scheduled_report, name, uuid4().hex): name for name in names}
    with get_client(sync_client=True) as client:
        yield (dispatcher := IdleDispatcher(client, deployed, 3, lambda *_: None))
        dispatcher.stop()
        for deployment_id in deployed:
            client.delete_deployment(deployment_id)


def test_a_long_crawl_gives_way_to_a_run_that_has_waited_and_is_queued_again(
    dispatcher, prefect_server, monkeypatch
):
    client, deployments = dispatcher.client, {name: key for key, name in dispatcher.collections.items()}

    def queue(name, minutes):
        state = Scheduled(scheduled_time=ago(minutes))
        run = client.create_flow_run_from_deployment(deployments[name], state=state)
        dispatcher.start_due()
        return run.id

    def start_crawl(name, source):
        client.create_task_run(crawl_source, queue(name, 0), name, name=f"crawl {source}", state=Running())

    for name, source in [("folder", "folder"), ("long", "bluesky"), ("other", "x")]:
        start_crawl(name, source)
    crawler = dispatcher.jobs["long"]

    # No crawl is long yet, and then no run has waited.
    early = queue("quiet", 2)
    client.delete_flow_run(early)
    monkeypatch.setattr("hottopic.flows.dispatcher.LONG_CRAWL", timedelta())
    queue("next", 0)
    assert set(dispatcher.jobs) == {"folder", "long", "other"}

    queue("quiet", 2)
    assert set(dispatcher.jobs) == {"folder", "quiet", "other"}
    assert crawler.process.poll() is not None
    runs = ask_prefect(prefect_server, "flow_runs", deployments={"id": {"any_": [str(deployments["long"])]}})
    assert sorted((run["state_name"], run["parameters"]["collection"]) for run in runs) == [
        ("Postponed", "long"),
        ("Scheduled", "long"),
    ]

    # A folder's crawl and a run that is not crawling keep their places, however long the others wait.
    for name in ("next", "long"):
        queue(name, 10)
    assert set(dispatcher.jobs) == {"folder", "quiet", "next"}
