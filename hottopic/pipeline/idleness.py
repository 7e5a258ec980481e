"""Whether a collection's rankings and stories are up to date, found without loading the detector."""

from dataclasses import asdict

import orjson
from sqlalchemy import Connection

from hottopic import __version__
from hottopic.config.choices import Choices
from hottopic.config.settings import Settings
from hottopic.pipeline.planning import list_due_days
from hottopic.store.analyses.days import list_days
from hottopic.store.analyses.steps import DayRecord
from hottopic.store.analyses.stories import list_link_states
from hottopic.store.collections import Collection

LAST_STAGE = "rank"  # named here, since the list of stages imports them all


def is_analysed(connection: Connection, collection: Collection, flags: Choices, settings: Settings) -> bool:
    """Return True only if no stage and no linking would find work. False says that some might."""
    if flags.method or any(state.is_stale for state in list_days(connection, collection)):
        return False
    for due in list_due_days(connection, collection, flags, settings):
        record = DayRecord(connection, collection, due.days[0], due.options.method)
        as_stored = orjson.loads(orjson.dumps(asdict(due.options) | {"release": __version__}))
        if record.read_ranked_settings() != as_stored or not record.is_newer_than_history(LAST_STAGE):
            return False
    return all(state.is_linked for state in list_link_states(connection, collection))
