"""Bringing the reports up to date after a command has removed posts."""

from hottopic.cli.progress import show_progress
from hottopic.services.orchestration import orchestration


def rewrite_reports(collections: list[str]) -> None:

    with show_progress(), orchestration("analyse"):
        from hottopic.flows.analyse import catch_up

        for name in collections:
            catch_up(name)
