"""Going on after a part of a run has failed, and failing at the end."""

from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.errors import HottopicError
from hottopic.failures import explain_failure

CAUSES_NAMED = 5


class Outcome:
    def __init__(self) -> None:
        self.causes: list[str] = []

    @contextmanager
    def carry_on(self, part: object = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = (
                explain_failure(error) or f"{type(error).__name__}: {error} (the Prefect UI has the details)"
            )
            self.causes.append(f"{part}: {cause}" if part else cause)

    def summarise(self) -> str | None:
        causes = list(dict.fromkeys(self.causes))
        rest = [f"and {len(causes) - CAUSES_NAMED} more"] if len(causes) > CAUSES_NAMED else []
        return " | ".join(causes[:CAUSES_NAMED] + rest) or None

    def raise_failures(self) -> None:
        if summary := self.summarise():
            raise HottopicError(summary)
