"""The work of `hottopic run`. Prefect and the detector are loaded only if there is some."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from hottopic.cli.latest_ranking import print_latest
from hottopic.cli.progress import show_progress
from hottopic.cli.terminal import printable
from hottopic.config.settings import Choices, load_settings
from hottopic.connecting import connect
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.intake.known_files import was_imported
from hottopic.pipeline.collections import open_collection
from hottopic.pipeline.idleness import is_analysed
from hottopic.quick_imports import importing_quickly
from hottopic.report.due import is_site_up_to_date
from hottopic.services.orchestration import orchestration, start_prefect
from hottopic.services.run_locks import list_abandoned
from hottopic.store.analyses.tables import days
from hottopic.store.collections import Collection, find_collection, has_rows, list_collections, record_run
from hottopic.store.crawls.progress import list_crawls
from hottopic.store.database import snapshot, transaction


def run_collection(name: str, files: list[Path], reading: ReadOptions, choices: Choices) -> None:
    with show_progress():
        has_new_files = bool(files) and not were_imported(name, files, reading)
        if has_new_files and len(files) == 1:
            check_file(files[0], reading)
        if has_new_files and not load_settings().database_url:
            start_prefect()  # in a new home, it then starts while the private database is being made
        collection = open_for_run(name, choices, has_files=bool(files))
        is_idle = not has_new_files and has_nothing_to_do(collection, choices)
    if is_idle:
        record_outcome(name, None)
        for path in files:
            print(printable(f"{path.name}: imported before"), file=sys.stderr)
        print("Nothing is new.", file=sys.stderr)
    else:
        try:
            run_flows(name, [path.resolve() for path in files], reading, choices)
        except HottopicError:
            print_latest(name, choices)  # of the parts that did work
            raise
    print_latest(name, choices)


def were_imported(name: str, files: list[Path], reading: ReadOptions) -> bool:
    with suppress(HottopicError, OSError):  # there may be no database or collection yet
        connect()
        with snapshot() as connection:
            collection = find_collection(connection, name)
            return all(was_imported(connection, collection, path, reading) for path in files)
    return False


def check_file(path: Path, reading: ReadOptions) -> None:
    """Refuse an unreadable file now, before any flow run or database is made."""
    with importing_quickly():
        from hottopic.importing.files import read_batches

    next(read_batches(path, reading), None)


def open_for_run(name: str, choices: Choices, has_files: bool) -> Collection:
    has_input = has_files or bool(load_settings().of_collection(name).sources)
    connect(may_create=has_input)
    if not has_input:
        with snapshot() as connection:
            found = [each for each in list_collections(connection) if each.name == name]
            if not (found and has_rows(connection, found[0], days)):
                raise HottopicError(
                    f"{name!r} has no posts and no sources. Give a file (hottopic run FILE), "
                    "or set up sources (hottopic init)."
                )
    return open_collection(name, choices)


def has_nothing_to_do(collection: Collection, choices: Choices) -> bool:
    """Whether the flow `daily`, given no new file, would find the work of every task done."""
    settings = load_settings()
    configured = settings.of_collection(collection.name)
    if configured.sources or configured.headlines or list(list_abandoned()):
        return False
    with snapshot() as connection:
        return (
            not list_crawls(connection, collection)  # of sources that have left the settings
            and is_analysed(connection, collection, choices, settings)
            and is_site_up_to_date(connection, collection)
        )


def record_outcome(name: str, error: str | None) -> None:
    with transaction() as connection:
        record_run(connection, name, error)


def run_flows(name: str, files: list[Path], reading: ReadOptions, choices: Choices) -> None:
    with ExitStack() as servers:
        with show_progress():
            try:
                start_servers(servers, name, files, reading, choices)
            except HottopicError as error:  # no flow will tell `status`, yet posts may have come in
                record_outcome(name, str(error))
                raise
            from hottopic.flows.daily import daily
            from hottopic.flows.first_look import rank_latest_hour_if_new

            has_first_look = not files and rank_latest_hour_if_new(name, choices)
        if has_first_look:
            print_latest(name, choices)
            print("That is the latest hour. Now going back to yesterday.\n", file=sys.stderr)
            sys.stdout.flush()
        with show_progress():
            daily(name, files, reading, choices)


def start_servers(
    servers: ExitStack, name: str, files: list[Path], reading: ReadOptions, choices: Choices
) -> None:
    """Get ready to run flows. While Prefect starts, import the files and rank small days."""
    server = start_prefect()
    if server is None or server.is_ready():
        servers.enter_context(orchestration("daily"))
        return
    with importing_quickly():
        from hottopic.tasks.head_start import EarlyCall, run_in_background
        from hottopic.tasks.storing import store_whole_file

    imports = [EarlyCall(store_whole_file, name, path, reading) for path in dict.fromkeys(files)]
    importer = run_in_background(imports)
    servers.enter_context(orchestration("daily", is_awaited=False))
    # Prefect may be imported only now that its settings are in place.
    from hottopic.cluster.peaks.search import load_kernels
    from hottopic.flows.head_start import rank_ahead

    if importer.is_alive():  # a large file, on which PostgreSQL does most of the work
        with importing_quickly():
            load_kernels()
    while importer.is_alive() and not server.is_ready():
        importer.join(0.05)
    if all(call.has_succeeded() for call in imports):
        rank_ahead(name, choices, server.is_ready)
    server.await_ready()
