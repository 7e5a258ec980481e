"""Rows and values as CSV and JSON, for the reports of days and of periods."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from hottopic.output.spreadsheets import escape_formula
from hottopic.report.post_text import flatten


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]

    @classmethod
    def of_fields(cls, names: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> "Table":
        return cls(names, [[row[name] for name in names] for row in rows])


def write_csv(table: Table) -> str:
    written = io.StringIO()
    csv.writer(written).writerows(
        [escape_formula(flatten(value)) if isinstance(value, str) else value for value in row]
        for row in (table.header, *table.rows)
    )
    return written.getvalue()


def write_json(content: object) -> str:
    return json.dumps(content, default=_spell_time, ensure_ascii=False, indent=2) + "\n"


def _spell_time(moment: date) -> str:
    return moment.isoformat()
