"""Starting the due runs of `hottopic serve`, each in a process of its own.

Prefect's own runner has a single limit, which one collection's runs can fill. It also starts every run that
was missed, and leaves its runs Running after Ctrl-C.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

import httpx
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import TaskRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.client.schemas.responses import FlowRunResponse, SetStateStatus
from prefect.client.schemas.sorting import TaskRunSort
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Crashed, Pending, State

from hottopic.failure_messages import explain_failure
from hottopic.flows.abandoned import end_abandoned_runs, end_run
from hottopic.services.run_locks import RunLock

POLL_SECONDS = 2
RECORDING_SECONDS = 2  # the server stores the states of tasks in batches, about this late
LONGEST_WAIT = timedelta(minutes=1)  # for a place, before a long crawl must give way
LONG_CRAWL = timedelta(minutes=5)
GAVE_WAY = "Its long crawl gave way to another collection. A new run goes on from there."


@dataclass(frozen=True)
class Job:
    run_id: UUID
    process: subprocess.Popen[bytes]
    lock: RunLock

    def kill(self) -> None:
        """Nothing gentler is needed, since each step is a transaction."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Dispatcher:
    """Runs what is due, the longest waiting first.

    Parameters
    ----------
    collections : the collection of each deployment, by its id. A collection has one run at a time.
    most_jobs : how many runs may be at work in all.
    on_end : called with each run that has ended, and whether its process died without saying so.
    """

    def __init__(
        self,
        client: SyncPrefectClient,
        collections: dict[UUID, str],
        most_jobs: int,
        on_end: Callable[[FlowRun, bool], None],
    ) -> None:
        self.client, self.collections, self.most_jobs, self.on_end = client, collections, most_jobs, on_end
        self.jobs: dict[str, Job] = {}  # by collection

    def run_until_interrupted(self) -> None:
        try:
            while True:
                try:
                    end_abandoned_runs()
                    self.collect_ended()
                    self.start_due()
                except (httpx.HTTPError, ObjectNotFound, OSError) as error:
                    # A restart of Prefect, a run deleted in the UI or a full disk must not end the schedules.
                    print(f"Trying again: {explain_failure(error) or repr(error)}", file=sys.stderr)
                time.sleep(POLL_SECONDS)
        finally:
            self.stop()

    def list_due(self) -> list[FlowRunResponse]:
        """Return the runs that are due. Of those that one schedule has missed, only the first is kept."""
        due, waiting = [], set()
        for run in self.client.get_scheduled_flow_runs_for_deployments(
            [*self.collections], datetime.now(UTC)
        ):
            if run.auto_scheduled and run.deployment_id in waiting:
                skipped: State[Any] = Cancelled(name="Skipped", message="An earlier run does its work.")
                self.client.set_flow_run_state(run.id, skipped, force=True)
                continue
            due.append(run)
            if run.auto_scheduled:
                waiting.add(run.deployment_id)
        return due

    def start_due(self) -> None:
        for run in self.list_due():
            assert run.deployment_id
            collection = self.collections[run.deployment_id]
            if collection in self.jobs:
                continue
            has_waited = (
                run.expected_start_time and run.expected_start_time < datetime.now(UTC) - LONGEST_WAIT
            )
            if len(self.jobs) >= self.most_jobs and has_waited:
                self.postpone_longest_crawl()
            if len(self.jobs) < self.most_jobs:
                self.start(collection, run.id)

    def postpone_longest_crawl(self) -> None:
        """Free the place of a run that has been crawling for long, if any, and queue it again."""
        collections = {job.run_id: collection for collection, job in self.jobs.items()}
        long_crawls = {
            "flow_run_id": {"any_": [*collections]},
            "state": {"type": {"any_": ["RUNNING"]}},
            "name": {"like_": "crawl "},
            "start_time": {"before_": datetime.now(UTC) - LONG_CRAWL},
        }
        tasks = self.client.read_task_runs(
            task_run_filter=TaskRunFilter.model_validate(long_crawls),
            sort=TaskRunSort.EXPECTED_START_TIME_ASC,
        )
        # A crawl keeps what it has read. A folder's file is stored whole, so a huge one would never end.
        run_ids = [task.flow_run_id for task in tasks if not task.name.startswith("crawl folder")]
        if not (run_ids and run_ids[0]):
            return
        job = self.jobs[collections[run_ids[0]]]
        self.end([job], Cancelled(name="Postponed", message=GAVE_WAY))
        self.jobs.pop(collections[job.run_id]).lock.finish()
        run = self.client.read_flow_run(job.run_id)
        assert run.deployment_id
        self.client.create_flow_run_from_deployment(run.deployment_id, parameters=run.parameters)
        self.on_end(run, False)

    def start(self, collection: str, run_id: UUID) -> None:
        lock = RunLock(run_id)
        if self.client.set_flow_run_state(run_id, Pending()).status != SetStateStatus.ACCEPT:
            lock.finish()
            return
        # In its own session, Ctrl-C does not reach it. It would report that as a crash, and send a notice.
        command = [sys.executable, "-m", "prefect.engine", str(run_id)]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
        self.jobs[collection] = Job(run_id, process, lock)

    def collect_ended(self) -> None:
        for collection, job in list(self.jobs.items()):
            has_exited = job.process.poll() is not None
            try:
                run = self.client.read_flow_run(job.run_id)
            except ObjectNotFound:  # deleted in the UI
                job.kill()
                self.jobs.pop(collection).lock.finish()
                continue
            assert run.state
            is_cancelled = run.state.is_cancelling() or run.state.is_cancelled()
            if not has_exited and not is_cancelled:
                continue
            has_died = not is_cancelled and (run.state.is_running() or run.state.is_pending())
            if has_died:
                self.end([job], Crashed(message=explain_exit(job.process.returncode)))
            elif is_cancelled:
                self.end([job], Cancelled(message="It was cancelled in Prefect."))
            self.jobs.pop(collection).lock.abandon()
            self.on_end(self.client.read_flow_run(job.run_id), has_died)

    def end(self, jobs: list[Job], state: State[Any]) -> None:
        for job in jobs:
            job.kill()
        time.sleep(RECORDING_SECONDS if jobs else 0)
        for job in jobs:
            with suppress(ObjectNotFound):
                end_run(self.client, job.run_id, state)

    def stop(self) -> None:
        with suppress(httpx.HTTPError):  # their locks then have the next command end them
            self.end([*self.jobs.values()], Cancelled(message="`hottopic serve` was stopped."))
        for job in self.jobs.values():
            job.lock.abandon()


def explain_exit(status: int) -> str:
    if status == -signal.SIGKILL:
        return "Its process was killed, perhaps for lack of memory."
    return f"Its process ended with status {status} before it had finished."
