"""What a run did, as a table on its page in the Prefect UI.

The tables hold counts, never a post's words: Prefect copies them into events, which `forget` cannot reach.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from prefect.artifacts import create_markdown_artifact
from prefect.states import State

from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import DayResult
from hottopic.tasks.analyse import describe_product
from hottopic.tasks.artifacts import find_artifacts
from hottopic.tasks.policy import is_cached


def show_crawls(results: dict[str, str]) -> None:
    create_markdown_artifact(_tabulate(["source", "came in"], results.items()), description="What came in")


def show_stages(collection: str, day: date, states: dict[str, State[Any]]) -> None:
    """The table links to the day's ranking, since only the last run that changed it keeps a copy."""
    made = {stage: "unchanged" if is_cached(state) else str(state.message) for stage, state in states.items()}
    link = f"[The current ranking of {day}]({find_artifacts(collection).find_address(day)})"
    table = _tabulate(["stage", "made"], made.items())
    create_markdown_artifact(f"{table}\n\n{link}", description="What each stage made")


def show_days(collection: str, results: list[DayResult]) -> None:
    """Show days that shared a task: a row for each, which links to its ranking."""
    artifacts = find_artifacts(collection)
    rows = [
        [f"[{result.day}]({artifacts.find_address(result.day)})", "" if result.error else f"{result.posts:,}"]
        + [_describe_stage(result, stage) for stage in STAGES]
        for result in results
    ]
    table = _tabulate(["day", "posts", *(stage.name for stage in STAGES)], rows)
    description = f"What each stage made, {results[0].day} to {results[-1].day}"
    create_markdown_artifact(table, description=description)


def _describe_stage(result: DayResult, stage: Stage) -> str:
    if stage.name not in result.made:
        return "failed" if result.error else "unchanged"
    return f"{describe_product(result, stage)}, {result.made[stage.name].seconds:.2f} s"


def _tabulate(header: list[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
