"""The flows that run unattended. They tell the delivery targets when they fail."""

import re
from typing import Any

from prefect import Flow, flow
from prefect.client.schemas.objects import FlowRun
from prefect.states import State

from hottopic.config.choices import Choices
from hottopic.config.settings import load_settings
from hottopic.delivery.targets import remember_targets
from hottopic.flows.alerts import look_for_news
from hottopic.flows.crawl import crawl_sources
from hottopic.flows.daily import take_in_and_rank
from hottopic.flows.outcome import Outcome
from hottopic.flows.tracking import tracked
from hottopic.sources.client.retries import postponing_long_waits
from hottopic.tasks.alerts import send_alerts
from hottopic.tasks.deliver import send_digest, send_failure_notice
from hottopic.tasks.ingest import prepare_collection
from hottopic.tasks.plan import explain_undue_digest
from hottopic.tasks.weekly import send_weekly_digest


def find_cause(state: State[Any]) -> str:
    """Return the state's message without the words that Prefect puts before an error's."""
    return re.sub(r"^Flow run encountered an exception: \w+: ", "", state.message or "")


def report_failure(flow: Flow[..., Any] | None, flow_run: FlowRun, state: State[Any]) -> None:
    send_failure_notice.fn(flow_run.parameters.get("collection", "default"), find_cause(state))


@flow(flow_run_name="scheduled crawl {collection}", on_failure=[report_failure], on_crashed=[report_failure])
@tracked()
@postponing_long_waits()
def scheduled_crawl(collection: str = "default") -> State[None]:
    """Fetch what is new from the collection's sources, and raise an alert if a story is breaking."""
    remember_targets(collection)
    prepare_collection(collection, Choices(), may_create=False)
    outcome = Outcome()
    with outcome.carry_on():
        crawl_sources(collection, outcome)
    for step in (look_for_news, send_alerts):
        with outcome.carry_on():
            step(collection)
    return outcome.conclude()


@flow(flow_run_name="scheduled report {collection}", on_failure=[report_failure], on_crashed=[report_failure])
@tracked()
@postponing_long_waits()
def scheduled_report(collection: str = "default") -> State[None]:
    """Crawl, rank and write the reports. From `report_at` on, send the digests to targets that lack them."""
    remember_targets(collection)
    outcome = take_in_and_rank(collection, [], None, Choices())
    with outcome.carry_on():
        send_alerts(collection)
    with outcome.carry_on():
        send_digests(collection, outcome)
    return outcome.conclude()


def send_digests(collection: str, outcome: Outcome) -> None:
    if reason := explain_undue_digest(collection):
        outcome.note(f"No digest: {reason}")
        return
    with outcome.carry_on():
        outcome.note(send_digest(collection).message)
    with outcome.carry_on():
        weekly = send_weekly_digest(collection)
        if load_settings().of_collection(collection).weekly_digest:
            outcome.note(weekly.message)
