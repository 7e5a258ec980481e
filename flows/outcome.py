"""Going on after a part of a run has failed, and saying at the end how it went."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from prefect import get_run_logger
from prefect.states import Completed, State

from hottopic.errors import HottopicError
from hottopic.tasks.failures import describe_failure

CAUSES_NAMED = 5


@dataclass
class Outcome:
    """A run's failures and its notes of what it did. Both reach Prefect, so neither may quote a post."""

    causes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str | None) -> None:
        if text:
            self.notes.append(text.removesuffix(".") + ".")

    @contextmanager
    def carry_on(self, part: object = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.record_failure(error, part)

    def record_failure(self, error: Exception, part: object = None) -> None:
        cause = describe_failure(error)
        self.causes.append(f"{part}: {cause}" if part else cause)

    def summarise(self) -> str | None:
        causes = list(dict.fromkeys(self.causes))
        rest = [f"and {len(causes) - CAUSES_NAMED} more"] if len(causes) > CAUSES_NAMED else []
        return " | ".join(causes[:CAUSES_NAMED] + rest) or None

    def raise_failures(self) -> None:
        if summary := self.summarise():
            raise HottopicError(summary)

    def conclude(self) -> State[None]:
        """Fail with the causes if there are any. Otherwise return the state that ends the run."""
        if self.causes and self.notes:
            get_run_logger().info("The rest of the run: %s", " ".join(self.notes))
        self.raise_failures()
        return Completed(message=" ".join(self.notes) or None)
