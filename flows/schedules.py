"""The deployments of `hottopic serve`. prefect.yaml has the same ones for a worker."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, cast
from uuid import UUID
from zoneinfo import ZoneInfo

from prefect import Flow
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import DeploymentFilter, FlowRunFilter
from prefect.deployments.runner import RunnerDeployment
from prefect.exceptions import ObjectNotFound
from prefect.schedules import Interval, Schedule
from prefect.states import Crashed
from prefect.types.entrypoint import EntrypointType

from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.fingerprint import fingerprint
from hottopic.flows.abandoned import KILLED, UNFINISHED, end_run
from hottopic.flows.backfill import rank_again
from hottopic.flows.scheduled import scheduled_crawl, scheduled_report
from hottopic.store.collections import Collection


def deploy_collection(client: SyncPrefectClient, collection: Collection) -> list[UUID]:
    """Make or update the collection's deployments, have it catch up, and return their ids.

    An update keeps a deployment's address, history, queued runs and pauses.
    """
    name, zone = collection.name, collection.timezone
    configured = load_settings().of_collection(name)
    # Every hour, to keep today's ranking fresh. Anchoring at `report_at` makes one run fall on it.
    morning = datetime.combine(collection.today() - timedelta(1), configured.report_at, ZoneInfo(zone))
    report = deploy(scheduled_report, name, "report", repeat(timedelta(hours=1), morning))
    queue_catching_up(client, report)
    deployed = [report, deploy(rank_again, name, "rank-again")]
    if configured.sources:
        every = timedelta(minutes=configured.crawl_minutes)
        # Half a period off, since the hourly run crawls too.
        deployed.append(deploy(scheduled_crawl, name, "crawl", repeat(every, morning + every / 2)))
    else:
        with suppress(ObjectNotFound):
            client.delete_deployment(client.read_deployment_by_name(f"scheduled-crawl/{name}-crawl").id)
    return deployed


def repeat(every: timedelta, anchor: datetime) -> Schedule:
    # A schedule with a slug is updated in place. One without is replaced, and Prefect can then have the
    # runs of both.
    return Interval(every, anchor_date=anchor, timezone=str(anchor.tzinfo), slug="from-settings")


def deploy(flow: Flow[..., Any], collection: str, job: str, schedule: Schedule | None = None) -> UUID:
    deployment = flow.to_deployment(
        f"{collection}-{job}",
        schedule=schedule,
        parameters={"collection": collection},
        tags=list(dict.fromkeys(["hottopic", collection])),
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    return cast(UUID, cast(RunnerDeployment, deployment).apply())


def queue_catching_up(client: SyncPrefectClient, deployment_id: UUID) -> None:
    """Queue a run now, unless one is due already or the user has paused the deployment or its schedule."""
    deployment = client.read_deployment(deployment_id)
    is_active = not deployment.paused and any(schedule.active for schedule in deployment.schedules)
    if is_active and not client.get_scheduled_flow_runs_for_deployments([deployment_id], datetime.now(UTC)):
        client.create_flow_run_from_deployment(deployment_id, name=deployment.name)


def retire_first_release(client: SyncPrefectClient) -> None:
    """Delete the deployments of release 0.1.0, which had other names, and end the runs that it left."""
    tagged = {"tags": {"all_": [f"home-{fingerprint(find_home())[:8]}"]}}
    for deployment in client.read_deployments(deployment_filter=DeploymentFilter.model_validate(tagged)):
        client.delete_deployment(deployment.id)
    unfinished = FlowRunFilter.model_validate(tagged | {"state": UNFINISHED})
    for run in client.read_flow_runs(flow_run_filter=unfinished):
        end_run(client, run.id, Crashed(message=KILLED))
