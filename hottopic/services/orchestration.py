"""Getting ready to run flows: on the user's Prefect server if one is set, otherwise on the private one."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from hottopic.config.home import find_home
from hottopic.quick_imports import importing_quickly
from hottopic.services.prefect_server import NO_TELEMETRY, PrivatePrefect
from hottopic.services.proxies import normalise_proxy_variables

DRAIN_SECONDS = 20

logger = logging.getLogger(__name__)


def start_prefect() -> PrivatePrefect | None:
    """Have the private server start in the background and return it, unless the user has a server."""
    normalise_proxy_variables()
    if os.environ.get("PREFECT_API_URL"):
        return None
    logger.debug("Starting Prefect")
    server = PrivatePrefect(find_home())
    server.hold(is_awaited=False)
    return server


@contextmanager
def orchestration(flows: str, is_awaited: bool = True) -> Iterator[PrivatePrefect | None]:
    """Get ready to run flows, and yield the private server if that is the one in use.

    Parameters
    ----------
    flows : the module of `hottopic.flows` to import while the server starts.
    is_awaited : if False, the caller has work to do meanwhile, and then calls the server's `await_ready`.
    """
    assert "prefect" not in sys.modules, "Prefect reads its settings when it is imported"
    defaults = NO_TELEMETRY | {
        "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_TO_API_BATCH_INTERVAL": "0.5",
    }
    os.environ.update(defaults | dict(os.environ))
    if server := start_prefect():
        os.environ.update(server.client_environment())

    with importing_quickly():
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogWorker

        import_module(f"hottopic.flows.{flows}")
    if server and is_awaited:
        server.await_ready()
    try:
        yield server
    finally:
        # Task runs are reported in the background; the server must have them before it stops.
        EventsWorker.drain_all(DRAIN_SECONDS)
        APILogWorker.drain_all(DRAIN_SECONDS)
