"""`hottopic backfill`"""

from datetime import datetime
from typing import Annotated

from typer import Option

from hottopic.cli import flags
from hottopic.cli.preparing import preparing_for_flows
from hottopic.errors import HottopicError


def backfill(
    first: Annotated[
        datetime | None, Option("--from", formats=["%Y-%m-%d"], metavar="DATE", help="The first day.")
    ] = None,
    last: Annotated[
        datetime | None, Option("--to", formats=["%Y-%m-%d"], metavar="DATE", help="The last day.")
    ] = None,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Local processes.  [default: up to one per core]")
    ] = None,
    dask: Annotated[
        str | None,
        Option(envvar="HOTTOPIC_DASK_ADDRESS", metavar="ADDRESS", help="Use this Dask scheduler instead."),
    ] = None,
    collection: flags.CollectionName = "default",
    timezone: flags.Timezone = None,
    method: flags.MethodName = None,
    topics: flags.Topics = None,
    seed: flags.Seed = None,
    granularity: flags.Granularity = None,
    parameters: flags.Parameters = None,
    embeddings: flags.Embeddings = None,
) -> None:
    """Apply new settings, a new method or a new zone to past days, in parallel."""
    if first and last and first > last:
        raise HottopicError("--from is after --to.")
    with preparing_for_flows(is_prefect_needed=True):
        from hottopic.cli.flag_values import parse_choices
        from hottopic.cli.latest_ranking import print_latest
        from hottopic.cli.progress import show_progress
        from hottopic.config.settings import Choices
        from hottopic.connecting import connect
        from hottopic.services.orchestration import orchestration
        from hottopic.store.collections import find_collection
        from hottopic.store.database import snapshot

    choices = parse_choices(timezone, method, topics, seed, granularity, parameters, embeddings)
    connect()
    with snapshot() as connection:
        find_collection(connection, collection)
    with show_progress(), orchestration("backfill"):
        from hottopic.flows import backfill as flows

        days = first.date() if first else None, last.date() if last else None
        flows.backfill(collection, *days, choices, workers, dask)
    print_latest(collection, Choices())
