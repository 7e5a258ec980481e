"""The record of which stages have run on a day, with the products that they hand on."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

import pyarrow as pa
from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from hottopic import __version__
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.store.analyses.tables import analyses, day_terms, days, of_day, steps
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky
from hottopic.store.tables import row_age, row_version

EVERY_METHOD = ""  # the method of a step whose product all methods share


def _of_given_day(table: Table) -> ColumnElement[bool]:
    return (table.c.collection_id == bindparam("of_collection")) & (table.c.day == bindparam("of_day"))


# Built once, since building a statement takes longer than running it on a small day.
_IS_OWN_STEP = _of_given_day(steps) & (
    (steps.c.method == EVERY_METHOD) | (steps.c.method == bindparam("of_method"))
)
_IS_OWN_ANALYSIS = _of_given_day(analyses) & (analyses.c.method == bindparam("of_method"))
_LOCK_DAY = (
    select(days, row_version(days).label("row_version"))
    .where(_of_given_day(days))
    .with_for_update(key_share=True)
)
_READ_SETTINGS = select(analyses.c.settings).where(_IS_OWN_ANALYSIS, analyses.c.ranked_at.is_not(None))
_READ_STEPS = select(steps.c.step, steps.c.fingerprint, row_version(steps)).where(_IS_OWN_STEP)
_ADD_STEP = insert(steps).returning(row_version(steps))
# With an update that changes nothing, since "do nothing" would return no row.
_OPEN_ANALYSIS = (
    insert(analyses)
    .on_conflict_do_update(index_elements=["collection_id", "day", "method"], set_={"day": analyses.c.day})
    .returning(analyses.c.analysis_id, analyses.c.ranked_at.is_not(None))
)
_TIMINGS = select(func.jsonb_object_agg(steps.c.step, steps.c.seconds)).where(_IS_OWN_STEP).scalar_subquery()
_MARK_RANKED = (
    update(analyses).where(_IS_OWN_ANALYSIS).values(timings=_TIMINGS, ranked_at=func.now(), linked_at=None)
)


class Analysis(NamedTuple):
    analysis_id: int
    is_ranked: bool


class Step(NamedTuple):
    """A stage that has run."""

    fingerprint: str
    row_version: str


@dataclass(frozen=True)
class DayRecord:
    """One day's steps and analysis under one method."""

    connection: Connection
    collection: Collection
    day: date
    method: str

    def lock(self) -> Row[Any] | None:
        """Keep the day's posts as they are until the transaction ends.

        Returns its row of `days`, with its `row_version`.
        """
        return self.connection.execute(_LOCK_DAY, self._own).one_or_none()

    def read_ranked_settings(self) -> dict[str, Any] | None:
        return self.connection.scalar(_READ_SETTINGS, self._own)

    def read_steps(self) -> dict[str, Step]:
        return {name: Step(*rest) for name, *rest in self.connection.execute(_READ_STEPS, self._own)}

    def is_newer_than_history(self, step: str) -> bool:
        """Whether the step has run, and no earlier day's term counts were written since."""
        is_newer = (
            (day_terms.c.collection_id == self.collection.collection_id)
            & day_terms.c.day.between(self.day - timedelta(HISTORY_DAYS), self.day - timedelta(1))
            & (row_age(day_terms) < row_age(steps))
        )
        found = select(steps.c.step).where(_IS_OWN_STEP, steps.c.step == step, ~exists().where(is_newer))
        return self.connection.scalar(found, self._own) is not None

    def load_output(self, step: str) -> pa.Table:
        output = select(steps.c.output).where(_IS_OWN_STEP, steps.c.step == step)
        [(packed,)] = fetch_bulky(self.connection, output.params(self._own))
        return unpack(packed)

    def add_step(
        self, step: str, is_shared: bool, fingerprint: str, seconds: float, output: pa.Table | None
    ) -> Step:
        row = self._key(EVERY_METHOD if is_shared else self.method) | {
            "step": step,
            "fingerprint": fingerprint,
            "seconds": seconds,
            "output": None if output is None else pack(output),
        }
        return Step(fingerprint, self.connection.execute(_ADD_STEP, row).scalar_one())

    def drop_steps(self, names: list[str], of_every_method: bool) -> None:
        whose = of_day(steps, self.collection, self.day) if of_every_method else _IS_OWN_STEP
        self.connection.execute(delete(steps).where(whose, steps.c.step.in_(names)), self._own)

    def open_analysis(self, settings: dict[str, Any]) -> Analysis:
        """Lock the analysis, making it if there is none."""
        row = self._key(self.method) | {"settings": settings, "version": __version__}
        return Analysis(*self.connection.execute(_OPEN_ANALYSIS, row).one())

    def mark_ranked(self, settings: dict[str, Any], data_version: int, authors: int | None) -> None:
        """Record what the ranking was made from. Its topics are yet to be linked."""
        made_from = {"settings": settings, "version": __version__, "data_version": data_version}
        self.connection.execute(_MARK_RANKED, self._own | made_from | {"authors": authors})

    @property
    def _own(self) -> dict[str, object]:
        return {"of_collection": self.collection.collection_id, "of_day": self.day, "of_method": self.method}

    def _key(self, method: str) -> dict[str, object]:
        return {"collection_id": self.collection.collection_id, "day": self.day, "method": method}
