"""Getting ready to run flows: on the user's Prefect server if one is set, otherwise on the private one."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from hottopic.config.home import find_home
from hottopic.services.prefect_server import NO_TELEMETRY, PrivatePrefect
from hottopic.services.proxies import normalise_proxy_variables

DRAIN_SECONDS = 20

logger = logging.getLogger(__name__)


@contextmanager
def orchestration(flows: str) -> Iterator[PrivatePrefect | None]:
    """Get ready to run flows, and yield the private server if that is the one in use.

    Parameters
    ----------
    flows : the module of `hottopic.flows` to import while the server starts.
    """
    assert "prefect" not in sys.modules, "Prefect reads its settings when it is imported"
    normalise_proxy_variables()
    defaults = NO_TELEMETRY | {
        "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_TO_API_BATCH_INTERVAL": "0.5",
    }
    os.environ.update(defaults | dict(os.environ))
    server = None
    if not os.environ.get("PREFECT_API_URL"):
        logger.debug("Starting Prefect")
        server = PrivatePrefect(find_home())
        server.hold(is_awaited=False)  # it starts while this process imports
        os.environ.update(server.client_environment())

    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    import_module(f"hottopic.flows.{flows}")
    if server:
        server.await_ready()
    try:
        yield server
    finally:
        # Task runs are reported in the background; the server must have them before it stops.
        EventsWorker.drain_all(DRAIN_SECONDS)
        APILogWorker.drain_all(DRAIN_SECONDS)
