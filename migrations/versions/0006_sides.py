"""Topics' names and sides, and fingerprints that follow from what each stage declares."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from alembic import op
from sqlalchemy import Row, text

from hottopic.migrations.scripts import run_sql_beside

revision = "0006"
down_revision = "0005"

# Copies of the options as they stand in this revision, since the migration must not follow later changes.
WORD_DEFAULTS: dict[str, Any] = {"stop_words": [], "muted_words": [], "muted_authors": []}
TUNING_DEFAULTS: dict[str, Any] = {"topics": None, "seed": 0, "granularity": 1.0, "parameters": {}}
RANKED_DAYS = """
    select collection_id, day, a.method, a.settings, d.posts_version, d.counts_version,
           (select coalesce(json_agg(json_build_array(t.day, t.fingerprint) order by t.day), '[]')
            from day_terms t
            where t.collection_id = a.collection_id and t.day between a.day - 14 and a.day - 1) as history
    from analyses a join days d using (collection_id, day)
    where a.ranked_at is not null and not d.is_pruned"""
RESPELL = """
    update steps set fingerprint = :new
    where (collection_id, day, step, fingerprint) = (:collection_id, :day, :step, :old)
      and method in ('', :method)"""


def upgrade() -> None:
    run_sql_beside(__file__)
    # Without this, a closed day would be clustered again as soon as one of its posts got a new like.
    connection = op.get_bind()
    changes = [
        change for day in connection.execute(text(RANKED_DAYS)) for change in respell_fingerprints(day)
    ]
    if changes:
        connection.execute(text(RESPELL), changes)


def respell_fingerprints(day: Row[Any]) -> Iterator[dict[str, object]]:
    """Yield, for each step, the fingerprint that it has if it is up to date, in the old form and the new."""
    settings, history, counts = day.settings, day.history, day.counts_version
    reads_history, reads_counts = day.method == "peaks", day.method in ("dasfa-fcm", "firefly")

    def select_chosen(defaults: dict[str, Any]) -> dict[str, Any]:
        return {name: settings[name] for name, default in defaults.items() if settings[name] != default}

    of_history = {"history": history} if reads_history else {}
    old_inputs = {
        "preprocess": [day.posts_version, [settings[name] for name in WORD_DEFAULTS]],
        "vectorize": [reads_history and history],
        "cluster": [[settings[name] for name in TUNING_DEFAULTS], reads_counts and counts],
        "rank": [history, counts],
    }
    new_inputs = {
        "preprocess": [select_chosen(WORD_DEFAULTS), {}],
        "vectorize": [{}, of_history],
        "cluster": [
            select_chosen(TUNING_DEFAULTS | {"method": "peaks"}),
            of_history | ({"counts": counts} if reads_counts else {}),
        ],
        "rank": [{}, {"history": history, "counts": counts}],
    }
    old: object = settings["release"]
    new: object = [settings["release"], day.posts_version]
    for step in old_inputs:
        old, new = hash_inputs([old, *old_inputs[step]]), hash_inputs([new, *new_inputs[step]])
        key = {"collection_id": day.collection_id, "day": day.day, "method": day.method}
        yield key | {"step": step, "old": old, "new": new}


def hash_inputs(inputs: list[object]) -> str:
    return sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:32]
