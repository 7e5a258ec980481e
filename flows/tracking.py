"""What every flow that can be started on its own is wrapped in."""

from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.flows.abandoned import ending_after_a_kill
from hottopic.tasks.failures import withholding_details


@contextmanager
def tracked() -> Iterator[None]:
    """Decorates a flow, so that Prefect learns of a kill, and gets no error that could quote a post."""
    with withholding_details(), ending_after_a_kill():
        yield
