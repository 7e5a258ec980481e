"""Find the posts in parsed JSON, however it is wrapped, and take their fields."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import numpy as np

from hottopic.errors import HottopicError
from hottopic.importing.columns.formats import Format
from hottopic.importing.columns.layouts import Layout, Place, find_layout
from hottopic.importing.columns.rows import Chunk, Rows, write_values
from hottopic.importing.containers import envelopes
from hottopic.importing.containers.envelopes import Record
from hottopic.importing.convert import Converter, join_batches
from hottopic.importing.limits import MAX_NESTING
from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch

# Under these keys lie people, errors, and posts that are only there as context.
ASIDES = {"includes", "errors", "error", "user", "users", "author", "reply", "reason", "meta", "__twarc"}
TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
MAX_KEYS = 1_000  # more are not a record's fields but a collection's ids
MAX_LAYOUTS = 10_000

Found = tuple[Record, Layout, Any]  # a post, where its fields are, and when its wrapping was seen


def read_records(records: list[Record], seen_at: datetime | None = None) -> Batch:
    """Read parsed JSON as the platforms send it. `skipped.line` is the record's position in the list."""
    return _read_numbered(list(enumerate(records)), seen_at or datetime.now(UTC))


def _read_numbered(records: list[tuple[int, Record]], seen_at: datetime) -> Batch:
    converter = Converter(ReadOptions(collected_at=seen_at), seen_at)
    try:
        return converter.convert(RecordReader({}).read(records))
    except HottopicError as error:  # what makes a file ambiguous must not stop a crawl
        if middle := len(records) // 2:
            return join_batches(
                [_read_numbered(half, seen_at) for half in (records[:middle], records[middle:])]
            )
        return converter.convert(
            Chunk([], [], str, [(line, str(error), _quote(value)) for line, value in records])
        )


@dataclass
class Notices:
    deleted: list[tuple[str, str]] = field(default_factory=list)
    others: int = 0

    def __len__(self) -> int:
        return len(self.deleted) + self.others


class RecordReader:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = chosen
        self._layouts: dict[object, Layout] = {}

    def read(self, values: Iterable[tuple[int, Any]]) -> Chunk:
        """Read JSON values, each given with its line."""
        posts: list[Found] = []
        lines: list[int] = []
        skipped, notices = [], Notices()
        for line, value in values:
            for item in value if isinstance(value, list) else [value]:
                known = len(notices)
                try:
                    found = self._search(item, None, notices, depth=0)
                except RecursionError:
                    skipped.append((line, TOO_DEEP, ""))
                    continue
                if not found and len(notices) == known:
                    skipped.append((line, self._explain(item), _quote(item)))
                posts += found
                lines += [line] * len(found)
        return Chunk(
            _take_fields(posts),
            lines,
            lambda at: _quote(posts[at][0]),
            skipped,
            notices.deleted,
            notices.others,
        )

    def find_layout(self, record: Record) -> Layout:
        shape = (*record, *map(type, record.values()))
        if layout := self._layouts.get(shape):
            return layout
        if len(self._layouts) > MAX_LAYOUTS:
            self._layouts.clear()
        # X shuffles its keys from page to page, and finding a layout is slow.
        keys = frozenset((key, isinstance(value, dict | list)) for key, value in record.items())
        layout = self._layouts.get(keys) or find_layout(*_list_places(record), self.chosen)
        self._layouts[shape] = self._layouts[keys] = layout
        return layout

    def _search(self, value: Any, seen_at: Any, notices: Notices, depth: int) -> list[Found]:
        if depth > MAX_NESTING:
            raise RecursionError
        if isinstance(value, list):
            return [post for item in value for post in self._search(item, seen_at, notices, depth + 1)]
        if not isinstance(value, dict):
            return []
        if envelopes.is_jetstream_event(value):
            commit = envelopes.open_jetstream_event(value)
            if commit is None:
                notices.others += 1
            elif commit["operation"] == "delete":
                notices.deleted.append(("bluesky", commit["uri"]))
            else:
                return [(commit, self.find_layout(commit), seen_at)]
            return []
        layout = self.find_layout(value)
        if _is_post(layout):
            notices.deleted += [("x", version) for version in envelopes.list_earlier_versions(value)]
            return [(value, layout, seen_at)]
        return self._search_inside(value, layout, seen_at, notices, depth)

    def _search_inside(
        self, record: Record, layout: Layout, seen_at: Any, notices: Notices, depth: int
    ) -> list[Found]:
        if deleted := envelopes.find_deleted_tweet(record):
            notices.deleted.append(("x", deleted))
            return []
        seen_at = _get_first(record, layout.places.get("seen_at", [])) or seen_at
        inside = envelopes.open_x_page(record) if envelopes.is_x_page(record) else envelopes.transpose(record)
        if inside is None:
            inside = [value for key, value in record.items() if key not in ASIDES]
        found = self._search(inside, seen_at, notices, depth)
        # Pages hold other things with a text, such as banners, beside their posts.
        for is_post in (lambda other: other.format.has_own_ids, _is_post):
            if any(is_post(other) for _, other, _ in found):
                return [post for post in found if is_post(post[1]) or "id" in post[1].places]
        has_id = "id" in layout.places
        lacks_only_text = depth > 0 and has_id and layout.has_time  # the converter will report it
        if lacks_only_text or ("text" in layout.places and (has_id or len(found) < 2)):
            return [(record, layout, seen_at)]
        is_empty_page = "meta" in record or "errors" in record or [] in record.values()
        if not found and not layout.places.keys() - {"seen_at"}:
            notices.others += is_empty_page or not envelopes.X_NOTICES.isdisjoint(record)
        return found

    def _explain(self, value: Any) -> str:
        if not isinstance(value, dict):
            return "it is not a JSON object"
        return self.find_layout(value).explain_missing("text")


def _is_post(layout: Layout) -> bool:
    return "text" in layout.places and (layout.has_time or layout.format.has_own_ids)


def _list_places(record: Record) -> tuple[dict[Place, str], list[str]]:
    """Name the plain values of a record, two levels deep, and the keys that hold more."""
    names: dict[Place, str] = {}
    parents = []
    for key, value in record.items() if len(record) <= MAX_KEYS else ():
        if not isinstance(value, dict | list):
            names[key,] = key
            continue
        parents.append(key)
        # Not under "tweet" or "post": that is a wrapping, and "tweet.text" would pass for "tweet_text".
        if (
            isinstance(value, dict)
            and len(value) <= MAX_KEYS
            and key not in ("tweet", "post", "status", "weibo")
        ):
            names |= {
                (key, inner): f"{key}.{inner}" for inner in value if not isinstance(value[inner], dict | list)
            }
    return names, parents


def _take_fields(posts: Sequence[Found]) -> list[Rows]:
    positions: dict[Format, list[int]] = defaultdict(list)
    for position, (_, layout, _) in enumerate(posts):
        positions[layout.format].append(position)
    return [_take_group([posts[at] for at in group], np.array(group)) for group in positions.values()]


def _take_group(posts: Sequence[Found], positions: np.ndarray) -> Rows:
    values: dict[str, list[Any]] = defaultdict(lambda: [None] * len(posts))
    for row, (record, layout, seen_at) in enumerate(posts):
        for name, places in layout.places.items():
            values[name][row] = _get_first(record, places)
        if seen_at is not None:
            values["seen_at"][row] = values["seen_at"][row] or seen_at
    columns: dict[str, list[str]] = {}
    for layout in dict.fromkeys(layout for _, layout, _ in posts):
        for name, found in layout.name_columns().items():
            columns[name] = list(dict.fromkeys(columns.get(name, []) + found))
    written = {name: write_values(column) for name, column in values.items()}
    return Rows(posts[0][1].format, columns, written, positions, is_table=False)


def _get_first(record: Record, places: Sequence[Place]) -> Any:
    """Return the first value that is not empty; failing that, an empty text if there is one."""
    empty = None
    for place in places:
        value: Any = record
        for key in place:
            value = value.get(key) if type(value) is dict else _pick(value, key)
        if value == "":
            empty = value
        elif value is not None:
            return value
    return empty


def _pick(items: Any, key: str) -> Any:
    if not isinstance(items, list):
        return None
    if key.isdecimal():
        return items[int(key)] if int(key) < len(items) else None
    return next((item for item in items if isinstance(item, dict) and item.get("type") == key), None)


def _quote(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except RecursionError:
        return ""
