"""The flows that run unattended. They tell the delivery targets when they fail."""

from typing import Any

from prefect import Flow, flow
from prefect.client.schemas.objects import FlowRun
from prefect.states import State

from hottopic.config.choices import Choices
from hottopic.flows.alerts import look_for_news
from hottopic.flows.daily import daily
from hottopic.flows.ingest import ingest
from hottopic.flows.outcome import Outcome
from hottopic.tasks.alerts import send_alerts
from hottopic.tasks.deliver import send_digest, send_failure_notice
from hottopic.tasks.ingest import prepare_collection
from hottopic.tasks.plan import is_digest_due
from hottopic.tasks.weekly import send_weekly_digest


def report_failure(flow: Flow[..., Any], flow_run: FlowRun, state: State[Any]) -> None:
    cause = (state.message or "no cause is known").rpartition("HottopicError: ")[2]
    send_failure_notice.fn(flow_run.parameters.get("collection", "default"), cause)


@flow(flow_run_name="scheduled crawl {collection}", on_failure=[report_failure], on_crashed=[report_failure])
def scheduled_crawl(collection: str = "default") -> None:
    """Fetch what is new from the collection's sources, and raise an alert if a story is breaking."""
    prepare_collection(collection, Choices())
    outcome = Outcome()
    for step in (ingest, look_for_news, send_alerts):
        with outcome.carry_on():
            step(collection)
    outcome.raise_failures()


@flow(flow_run_name="scheduled report {collection}", on_failure=[report_failure], on_crashed=[report_failure])
def scheduled_report(collection: str = "default") -> None:
    """Crawl and catch up. From `report_at` on, send the digests to the targets that lack them."""
    outcome = Outcome()
    with outcome.carry_on():
        daily(collection)
    with outcome.carry_on():
        send_alerts(collection)
    with outcome.carry_on():
        for send in (send_digest, send_weekly_digest) if is_digest_due(collection) else ():
            with outcome.carry_on():
                send(collection)
    outcome.raise_failures()
