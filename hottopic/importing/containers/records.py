"""Find the posts in parsed JSON, however it is wrapped, and take their fields."""

import gc
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from hottopic.errors import HottopicError
from hottopic.importing.columns.layouts import Layout, Place, find_layout
from hottopic.importing.columns.paths import Found, RecordColumns, name_values, take_fields
from hottopic.importing.columns.rows import Chunk, Skipped
from hottopic.importing.columns.values import is_wrapped
from hottopic.importing.containers.transposed import transpose
from hottopic.importing.convert import Converter, join_batches
from hottopic.importing.limits import MAX_NESTING
from hottopic.importing.options import ReadOptions
from hottopic.platforms import PLATFORMS
from hottopic.platforms.platform import Contents, Platform, Record
from hottopic.posts import Batch

# These keys are not searched. They hold people, errors, and posts that are only there as context.
ASIDES = {"includes", "errors", "error", "user", "users", "author", "reply", "reason", "meta", "__twarc"}
TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
AMBIGUOUS = "its text or its time is ambiguous"
NO_TEXT_KEY = "no key holds the text"
MAX_KEYS = 1_000  # more are not the fields of a record, but the ids of a collection
MAX_SHAPES = 10_000


class Shape(NamedTuple):
    """What all records with the same keys have in common."""

    layout: Layout
    is_post: bool
    openers: list[Platform]  # those for which such a record may be an envelope


def read_records(records: list[Record], seen_at: datetime | None = None) -> Batch:
    """Read parsed JSON as the platforms send it.

    Parameters
    ----------
    records
        Posts, pages or events, in any mix. A skipped one's `line` is its position in this list.
    seen_at
        When they were fetched, for those that do not say. By default, now.
    """
    return _read_numbered(list(enumerate(records)), seen_at or datetime.now(UTC))


def _read_numbered(records: list[tuple[int, Record]], seen_at: datetime) -> Batch:
    converter = Converter(ReadOptions(collected_at=seen_at), seen_at)
    try:
        return converter.convert(RecordReader({}).read(records))
    except HottopicError:  # an ambiguous record must not stop a crawl, so halve the list to isolate it
        if middle := len(records) // 2:
            return join_batches(
                [_read_numbered(half, seen_at) for half in (records[:middle], records[middle:])]
            )
        skipped = [Skipped(line, AMBIGUOUS, _quote(value)) for line, value in records]
        return converter.convert(replace(RecordReader({}).read([]), skipped=skipped))


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """Parsed JSON has no cycles, and searching it for them would take two fifths of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass
class Notices:
    deleted: list[tuple[str, str]] = field(default_factory=list)
    others: int = 0


class RecordReader:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = chosen
        self._shapes: dict[object, Shape] = {}

    @pause_garbage_collection()
    def read(self, values: Iterable[tuple[int, Any]]) -> Chunk:
        """Read JSON values, each given with its line."""
        posts: list[Found] = []
        lines: list[int] = []
        skipped, notices = [], Notices()
        for line, value in values:
            for item in value if isinstance(value, list) else [value]:
                known = notices.others + len(notices.deleted)
                try:
                    found = self._search(item, None, notices, depth=0)
                except RecursionError:
                    skipped.append(Skipped(line, TOO_DEEP, ""))
                    continue
                if found:
                    posts += found
                    lines += [line] * len(found)
                elif notices.others + len(notices.deleted) == known:
                    skipped.append(self._skip(line, item))
        return Chunk(
            take_fields(posts),
            lines,
            lambda at: _quote(posts[at][0]),
            lambda at: name_values(posts[at][0], posts[at][1]),
            skipped,
            notices.deleted,
            notices.others,
        )

    def find_layout(self, record: Record) -> Layout:
        return self._find_shape(record).layout

    def _find_shape(self, record: Record) -> Shape:
        keys_and_types = (*record, *map(type, record.values()))
        if shape := self._shapes.get(keys_and_types):
            return shape
        if len(self._shapes) > MAX_SHAPES:
            self._shapes.clear()
        # X shuffles its keys from page to page, and finding a layout is slow.
        keys = frozenset((key, isinstance(value, dict | list)) for key, value in record.items())
        if not (shape := self._shapes.get(keys)):
            layout = find_layout(*_list_places(record), self.chosen)
            openers = [p for p in PLATFORMS.values() if not p.envelope_keys.isdisjoint(record)]
            shape = Shape(layout, _is_post(layout), openers)
        self._shapes[keys_and_types] = self._shapes[keys] = shape
        return shape

    def _search(self, value: Any, seen_at: Any, notices: Notices, depth: int) -> list[Found]:
        if depth > MAX_NESTING:
            raise RecursionError
        if not isinstance(value, dict):
            items = value if isinstance(value, list) else ()
            return [post for item in items for post in self._search(item, seen_at, notices, depth + 1)]
        layout, is_post, openers = self._find_shape(value)
        if not is_post and "seen_at" in layout.places:
            seen_at = RecordColumns([value]).take_first(layout.places["seen_at"])[0] or seen_at
        for platform in openers:
            if contents := platform.open(value):
                return self._search_contents(contents, platform, seen_at, notices, depth)
        if is_post:
            return [(value, layout, seen_at)]
        return self._search_inside(value, layout, seen_at, notices, depth)

    def _search_contents(
        self, contents: Contents, platform: Platform, seen_at: Any, notices: Notices, depth: int
    ) -> list[Found]:
        if contents.deleted:
            notices.deleted += [(platform.name, id) for id in contents.deleted]
        notices.others += contents.others or not (contents.records or contents.deleted)
        found = []
        for record in contents.records:
            found += self._search(record, seen_at, notices, depth + 1)
        return found

    def _search_inside(
        self, record: Record, layout: Layout, seen_at: Any, notices: Notices, depth: int
    ) -> list[Found]:
        inside = transpose(record) or [value for key, value in record.items() if key not in ASIDES]
        found = self._search(inside, seen_at, notices, depth)
        # Pages hold other things with a text, such as banners, beside their posts.
        for is_post in (lambda other: other.format.has_own_ids, _is_post):
            if any(is_post(other) for _, other, _ in found):
                return [post for post in found if is_post(post[1]) or "id" in post[1].places]
        has_id = "id" in layout.places
        lacks_only_text = depth > 0 and has_id and layout.has_time  # the converter will report it
        if lacks_only_text or ("text" in layout.places and (has_id or len(found) < 2)):
            return [(record, layout, seen_at)]
        if not found and not layout.main_fields:
            notices.others += "meta" in record or "errors" in record or [] in record.values()  # an empty page
        return found

    def _skip(self, line: int, value: Any) -> Skipped:
        if not isinstance(value, dict):
            return Skipped(line, "it is not a JSON object", _quote(value))
        return Skipped(line, NO_TEXT_KEY, _quote(value), self.find_layout(value).explain_missing("text"))


def _is_post(layout: Layout) -> bool:
    return "text" in layout.places and (layout.has_time or layout.format.has_own_ids)


def _list_places(record: Record) -> tuple[dict[Place, str], list[str]]:
    """Name the plain values of a record, two levels deep, and the keys that hold more."""
    names: dict[Place, str] = {}
    parents = []
    for key, value in record.items() if len(record) <= MAX_KEYS else ():
        if _is_plain(value) or (key == "text" and _is_formatted(value)):
            names[key,] = key
            continue
        parents.append(key)
        # A key such as "tweet" wraps the post, and "tweet.text" would be mistaken for a column "tweet_text".
        if (
            isinstance(value, dict)
            and len(value) <= MAX_KEYS
            and key not in ("tweet", "post", "status", "weibo")
        ):
            names |= {(key, inner): f"{key}.{inner}" for inner in value if _is_plain(value[inner])}
    return names, parents


def _is_plain(value: Any) -> bool:
    return not isinstance(value, dict | list) or is_wrapped(value)


def _is_formatted(text: Any) -> bool:
    return isinstance(text, list) and any(isinstance(part, dict) and "text" in part for part in text)


def _quote(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except RecursionError:
        return ""
