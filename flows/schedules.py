"""The deployments that `hottopic serve` runs. prefect.yaml has the same ones for a worker."""

import tempfile
from datetime import datetime, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from prefect import Flow, get_client, serve
from prefect.client.schemas.filters import DeploymentFilter, DeploymentFilterTags
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Interval, Schedule
from prefect.types.entrypoint import EntrypointType

from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.fingerprint import fingerprint
from hottopic.flows.scheduled import scheduled_crawl, scheduled_report
from hottopic.store.collections import Collection

POLL_SECONDS = 3


def deploy(flow: Flow[..., None], collection: Collection, schedule: Schedule, tag: str) -> RunnerDeployment:
    deployment = flow.to_deployment(
        collection.name,
        schedule=schedule,
        parameters={"collection": collection.name},
        tags=[tag],
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    return cast(RunnerDeployment, deployment)


def serve_schedules(collections: list[Collection]) -> None:
    """Catch up now, then run the schedules until interrupted."""
    tag = f"home-{fingerprint(find_home())[:8]}"
    reports, crawls = [], []
    for collection in collections:
        configured = load_settings().of_collection(collection.name)
        # Every hour, to keep today's ranking fresh. Anchoring at `report_at` makes one run fall on it.
        morning = datetime.combine(
            collection.today() - timedelta(1), configured.report_at, ZoneInfo(collection.timezone)
        )
        hourly = Interval(timedelta(hours=1), anchor_date=morning, timezone=collection.timezone)
        reports.append(deploy(scheduled_report, collection, hourly, tag))
        if configured.sources:
            every = Interval(timedelta(minutes=configured.crawl_minutes))
            crawls.append(deploy(scheduled_crawl, collection, every, tag))
    with get_client(sync_client=True) as client:
        # Deleting the old deployments drops the runs missed while stopped. One run now does their work.
        ours = DeploymentFilter(tags=DeploymentFilterTags(all_=[tag]))
        for earlier in client.read_deployments(deployment_filter=ours):
            client.delete_deployment(earlier.id)
        for report in reports:
            client.create_flow_run_from_deployment(cast(Any, report.apply()))
    # Prefect's runner uses a fixed name under the temporary folder, which another user may have taken.
    scratch = find_home() / "tmp"
    scratch.mkdir(0o700, exist_ok=True)
    tempfile.tempdir = str(scratch)
    serve(
        *reports,
        *crawls,
        pause_on_shutdown=False,
        print_starting_message=False,
        limit=2 * len(collections) + 1,
        query_seconds=POLL_SECONDS,
    )
