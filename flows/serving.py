"""What `hottopic serve` does once its servers are up."""

import sys
from collections.abc import Callable
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.objects import FlowRun

from hottopic.delivery.targets import remember_targets
from hottopic.errors import HottopicError
from hottopic.flows.dispatcher import Dispatcher
from hottopic.flows.scheduled import find_cause, report_failure
from hottopic.flows.schedules import deploy_collection, retire_first_release
from hottopic.store.collections import Collection


def serve_schedules(collections: list[Collection], most_jobs: int, tell: Callable[[str], None]) -> None:
    """Catch up now, then keep the schedules until interrupted. `tell` gets a line for each run that ends."""

    def on_end(run: FlowRun, has_died: bool) -> None:
        assert run.state
        tell(f"{run.name}: {run.state.name}. {find_cause(run.state)}".strip())
        if has_died:  # otherwise the run has sent its own notice
            try:
                report_failure(None, run, run.state)
            except (HottopicError, OSError) as error:
                print(error, file=sys.stderr)

    with get_client(sync_client=True) as client:
        retire_first_release(client)
        deployed: dict[UUID, str] = {}
        for collection in collections:
            remember_targets(collection.name)
            deployed |= dict.fromkeys(deploy_collection(client, collection), collection.name)
        Dispatcher(client, deployed, most_jobs, on_end).run_until_interrupted()
