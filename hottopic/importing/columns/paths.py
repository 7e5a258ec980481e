"""Take the fields of parsed JSON records, a column at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from hottopic.importing.columns.formats import Format
from hottopic.importing.columns.layouts import GATHERED_FIELDS, Layout, Place
from hottopic.importing.columns.rows import Rows
from hottopic.importing.columns.values import write_value, write_values
from hottopic.platforms.platform import Record

Found = tuple[Record, Layout, Any]  # a post, where its fields are, and when the record around it was seen


class RecordColumns:
    """Follows paths into records. Paths that begin alike share the work, and a dead end stops it."""

    def __init__(self, records: list[Record]) -> None:
        self._count = len(records)
        self._columns: dict[Place, list[Any] | None] = {(): records}

    def take_first(self, places: Sequence[Place]) -> list[Any]:
        """Return each record's first value that is not empty; failing that, an empty text if it has one."""
        taken = None
        for column in filter(None, map(self._follow, places)):
            if taken is None:
                taken = column
            else:
                taken = [
                    new if old is None or (old == "" and new) else old
                    for old, new in zip(taken, column, strict=True)
                ]
            if all(taken):
                break
        return taken or [None] * self._count

    def take_all(self, places: Sequence[Place], field: str) -> list[Any]:
        """Return each record's values, a line for each, leaving out those that are empty or False."""
        columns = [
            column
            for column in filter(None, map(self._follow, places))
            if any(column) or field.startswith("network_")
        ]
        taken: list[Any] = [None] * self._count
        for column in columns:
            for row, value in enumerate(column):
                if value or type(value) is int:
                    line = value if type(value) is str else write_value(value, field)
                    taken[row] = f"{taken[row]}\n{line}" if taken[row] else line
        return taken

    def _follow(self, place: Place) -> list[Any] | None:
        """Return the value at that place in each record, or None if no record has one."""
        if place not in self._columns:
            key, parents = place[-1], self._follow(place[:-1]) or []
            column = [
                parent.get(key) if type(parent) is dict else _pick(parent, key) if parent else None
                for parent in parents
            ]
            self._columns[place] = column if any(column) or column.count(None) < len(column) else None
        return self._columns[place]


def _pick(items: Any, key: str) -> Any:
    """Return the element of a list at a position, or the first one whose `type` is the key."""
    if not isinstance(items, list):
        return None
    if key.removeprefix("-").isdecimal():
        return items[int(key)] if -len(items) <= int(key) < len(items) else None
    for item in items:
        if isinstance(item, dict) and item.get("type") == key:
            return item
    return None


def name_values(record: Record, layout: Layout) -> dict[str, Any]:
    columns = RecordColumns([record])
    return {name: columns.take_first([place])[0] for place, name in layout.names.items()}


def take_fields(posts: Sequence[Found]) -> list[Rows]:
    """Return the posts' fields, with the posts of each format together."""
    by_layout: dict[Layout, list[int]] = defaultdict(list)
    for position, (_, layout, _) in enumerate(posts):
        by_layout[layout].append(position)
    by_format: dict[Format, dict[Layout, list[int]]] = defaultdict(dict)
    for layout, positions in by_layout.items():
        by_format[layout.format][layout] = positions
    return [_take_format(posts, format, groups) for format, groups in by_format.items()]


def _take_format(posts: Sequence[Found], format: Format, groups: dict[Layout, list[int]]) -> Rows:
    names: dict[str, dict[str, None]] = defaultdict(dict)
    positions = [position for group in groups.values() for position in group]
    values: dict[str, list[Any]] = defaultdict(lambda: [None] * len(positions))
    start = 0
    for layout, group in groups.items():
        columns = RecordColumns([posts[position][0] for position in group])
        for field, places in layout.places.items():
            taken = (
                columns.take_all(places, field) if field in GATHERED_FIELDS else columns.take_first(places)
            )
            values[field][start : start + len(group)] = taken
        for field, found in layout.column_names.items():
            names[field].update(dict.fromkeys(found))
        start += len(group)
    if any(seen_around := [posts[position][2] for position in positions]):
        values["seen_at"] = [own or outer for own, outer in zip(values["seen_at"], seen_around, strict=True)]
    order = np.argsort(positions)
    written = {field: write_values(column, field) for field, column in values.items()}
    if len(groups) > 1:
        written = {field: column.take(order) for field, column in written.items()}
    unread = dict.fromkeys(name for layout in groups for name in layout.unread_names)
    read_from = {field: list(found) for field, found in names.items()}
    return Rows(format, read_from, written, np.array(positions)[order], False, list(unread))
