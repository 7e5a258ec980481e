"""Bringing the reports, and what the servers keep, up to date after a command has removed posts."""

from hottopic.cli.progress import show_progress
from hottopic.services.orchestration import orchestration
from hottopic.store.admin.statistics import renew_statistics
from hottopic.store.database import transaction


def rewrite_reports(collections: list[str], erases_events: bool = False) -> None:
    """Analyse what changed and write its pages and artifacts. A collection that fails stops no other."""
    with show_progress(), orchestration("analyse") as private_server:
        # Prefect may be imported only now that its settings are in place.
        from hottopic.flows.analyse import catch_up
        from hottopic.flows.outcome import Outcome
        from hottopic.tasks.artifacts import blank_old_events

        outcome = Outcome()
        for name in collections:
            with outcome.carry_on(name):
                catch_up(name)
        if erases_events and private_server:
            blank_old_events(private_server.folder / "prefect.db")
        with transaction() as connection:
            renew_statistics(connection)
        outcome.raise_failures()
