"""What a run did, as a table on its page in the Prefect UI.

The tables hold counts, never a post's words: Prefect copies them into events, which `forget` cannot reach.
"""

from datetime import date
from typing import Any

from prefect.artifacts import create_markdown_artifact
from prefect.states import State

from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.store.publishing.pages import read_artifact_tag
from hottopic.tasks.artifacts import Artifacts
from hottopic.tasks.policy import is_cached


def show_crawls(results: dict[str, str]) -> None:
    create_markdown_artifact(_tabulate("source", "came in", results), description="What came in")


def show_stages(collection: str, day: date, states: dict[str, State[Any]]) -> None:
    """The table links to the day's ranking, since only the last run that changed it keeps a copy."""
    with transaction() as connection:
        tag = read_artifact_tag(connection, find_collection(connection, collection))
    made = {stage: "unchanged" if is_cached(state) else str(state.message) for stage, state in states.items()}
    link = f"[The current ranking of {day}]({Artifacts(collection, tag).find_address(day)})"
    table = _tabulate("stage", "made", made)
    create_markdown_artifact(f"{table}\n\n{link}", description="What each stage made")


def _tabulate(left: str, right: str, rows: dict[str, str]) -> str:
    return "\n".join(
        f"| {name} | {value} |" for name, value in [(left, right), ("---", "---"), *rows.items()]
    )
