"""The record of which stages have run on a day, with the products that they hand on."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import pyarrow as pa
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Text,
    cast,
    delete,
    func,
    literal_column,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from hottopic import __version__
from hottopic.store.analyses.tables import analyses, days, of_day, steps
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky

EVERY_METHOD = ""  # the method of a step whose product all methods share


@dataclass(frozen=True)
class DayRecord:
    """One day's steps and analysis under one method."""

    connection: Connection
    collection: Collection
    day: date
    method: str

    def lock(self) -> Row[Any] | None:
        """Keep the day's posts as they are until the transaction ends. Returns its row of `days`.

        The row also has `written_by`, the id of the last transaction that changed the day.
        """
        written_by = cast(literal_column("xmin"), Text).label("written_by")
        locked = select(days, written_by).where(of_day(days, self.collection, self.day))
        return self.connection.execute(locked.with_for_update(key_share=True)).one_or_none()

    def read_ranked_settings(self) -> dict[str, Any] | None:
        ranked = of_day(analyses, self.collection, self.day) & analyses.c.ranked_at.is_not(None)
        return self.connection.scalar(
            select(analyses.c.settings).where(ranked, analyses.c.method == self.method)
        )

    def read_fingerprints(self) -> dict[str, str]:
        rows = self.connection.execute(select(steps.c.step, steps.c.fingerprint).where(self._own_steps))
        return {row.step: row.fingerprint for row in rows}

    def load_output(self, step: str) -> pa.Table:
        [(packed,)] = fetch_bulky(
            self.connection, select(steps.c.output).where(self._own_steps, steps.c.step == step)
        )
        return unpack(packed)

    def save_step(
        self, step: str, is_shared: bool, fingerprint: str, seconds: float, output: pa.Table | None
    ) -> None:
        row = {
            "fingerprint": fingerprint,
            "seconds": seconds,
            "output": None if output is None else pack(output),
        }
        new = insert(steps).values(**self._key(EVERY_METHOD if is_shared else self.method), step=step, **row)
        replaced = {name: new.excluded[name] for name in row}
        self.connection.execute(new.on_conflict_do_update(index_elements=steps.primary_key, set_=replaced))

    def drop_steps(self, names: list[str], of_every_method: bool) -> None:
        whose = of_day(steps, self.collection, self.day) if of_every_method else self._own_steps
        self.connection.execute(delete(steps).where(whose, steps.c.step.in_(names)))

    def open_analysis(self, settings: dict[str, Any]) -> int:
        """Return the analysis's id, making the analysis if there is none."""
        new = insert(analyses).values(**self._key(self.method), settings=settings, version=__version__)
        # An update that changes nothing, since "do nothing" would return no row.
        kept = new.on_conflict_do_update(
            index_elements=list(self._key(self.method)), set_={"method": self.method}
        )
        return self.connection.execute(kept.returning(analyses.c.analysis_id)).scalar_one()

    def mark_ranked(self, settings: dict[str, Any], data_version: int, authors: int | None) -> None:
        """Record what the ranking was made from. Its topics are yet to be linked."""
        timings = select(func.jsonb_object_agg(steps.c.step, steps.c.seconds)).where(self._own_steps)
        self.connection.execute(
            update(analyses)
            .where(of_day(analyses, self.collection, self.day), analyses.c.method == self.method)
            .values(settings=settings, version=__version__, data_version=data_version, authors=authors)
            .values(timings=timings.scalar_subquery(), ranked_at=func.now(), linked_at=None)
        )

    @property
    def _own_steps(self) -> ColumnElement[bool]:
        return of_day(steps, self.collection, self.day) & steps.c.method.in_([EVERY_METHOD, self.method])

    def _key(self, method: str) -> dict[str, object]:
        return {"collection_id": self.collection.collection_id, "day": self.day, "method": method}
