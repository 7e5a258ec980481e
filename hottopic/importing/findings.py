"""What the importer learned about an input, for `hottopic inspect` and for the messages of refusals."""

from collections import Counter
from dataclasses import dataclass, field

from hottopic.importing.columns.rows import Chunk, Rows, Skipped
from hottopic.importing.fields.times.instants import Times

MAX_DETAILS = 1_000
MAX_BLANK_SAMPLES = 50


@dataclass
class Findings:
    container: str = ""
    formats: Counter[str] = field(default_factory=Counter)
    # The keys of these dictionaries are sets of column names that keep their order.
    columns: dict[str, dict[str, None]] = field(default_factory=dict)  # by field
    unread_columns: dict[str, None] = field(default_factory=dict)
    assumed_zones: set[str] = field(default_factory=set)
    shown_zones: set[str] = field(default_factory=set)
    unread_counts: int = 0
    other_records: int = 0
    blank_rows: int = 0
    blank_samples: list[dict[str, str]] = field(default_factory=list)  # the unread cells of some blank rows
    _details: dict[tuple[int, str], str] = field(default_factory=dict)

    def note_rows(self, rows: Rows, times: Times) -> None:
        self.formats[rows.format.name] += len(rows.positions)
        self.assumed_zones |= times.assumed_zones
        self.shown_zones |= times.shown_zones
        self.unread_columns.update(dict.fromkeys(rows.unread))
        for name, columns in rows.columns.items():
            self.columns.setdefault(name, {}).update(dict.fromkeys(columns))

    def note_blanks(self, chunk: Chunk, rows: Rows, positions: list[int]) -> None:
        self.blank_rows += len(positions)
        unread = set(rows.unread)
        for position in positions[: MAX_BLANK_SAMPLES - len(self.blank_samples)]:
            cells = chunk.read_cells(position).items()
            self.blank_samples.append(
                {name: cell for name, cell in cells if name in unread and type(cell) is str}
            )

    def note_skipped(self, skipped: list[Skipped]) -> None:
        for row in skipped[: max(MAX_DETAILS - len(self._details), 0)]:
            self._details.setdefault((row.line, row.reason), row.detail or row.reason)

    def explain(self, line: int, reason: str) -> str:
        """Return why a row was skipped, with the value at fault, which the stored reason leaves out."""
        return self._details.get((line, reason), reason)
