"""The first moments of a command that runs flows."""

from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.cli.start_up import tune_process
from hottopic.config.home import find_home
from hottopic.quick_imports import importing_quickly
from hottopic.services.orchestration import start_prefect


@contextmanager
def preparing_for_flows(is_prefect_needed: bool) -> Iterator[None]:
    """Surrounds the command's imports, so that Prefect's server, which takes longer, starts meanwhile.

    A home that does not exist is left until the command has checked its input.
    """
    if is_prefect_needed and find_home().exists():
        start_prefect()
    with importing_quickly():
        tune_process()
        yield
