"""Turn chunks of raw rows into posts, and account for every row that is not one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.columns.layouts import UNAMBIGUOUS_FIELDS
from hottopic.importing.columns.rows import Chunk, Rows
from hottopic.importing.columns.values import write_value
from hottopic.importing.fields.copies import Copies
from hottopic.importing.fields.counts import read_counts
from hottopic.importing.fields.date_clues import Clues
from hottopic.importing.fields.identity import identify
from hottopic.importing.fields.ids import make_links, read_ids
from hottopic.importing.fields.instants import Times, to_instant
from hottopic.importing.fields.names import read_authors, read_handles, read_languages, read_names
from hottopic.importing.fields.post_times import (
    NEEDS_CRAWL_TIME,
    choose_zone,
    is_sane,
    join_written_times,
    read_post_times,
)
from hottopic.importing.fields.references import read_references
from hottopic.importing.fields.restrictions import find_private, read_restrictions
from hottopic.importing.fields.texts import read_text
from hottopic.importing.limits import (
    MAX_DAYS_AHEAD,
    MAX_ID_BYTES,
    MAX_SKIPPED_CHARACTERS,
    MAX_TEXT_CHARACTERS,
    MAX_URL_BYTES,
)
from hottopic.importing.options import ReadOptions
from hottopic.platforms import PLATFORMS
from hottopic.posts import COUNTS, DELETED_SCHEMA, POST_SCHEMA, SKIPPED_SCHEMA, TIME, Batch
from hottopic.string_columns import blank_to_null, null_where, to_mask

# There a repost shows the counts of its original, which must not be counted again.
SHOW_ORIGINAL_COUNTS = pa.array([p.name for p in PLATFORMS.values() if not p.has_own_repost_counts])
NO_TEXT = "the text is missing"
NO_TIME_COLUMN = "no column holds created_at, the time; give --column created_at=NAME_OR_NUMBER, or --day"


@dataclass
class Findings:
    """How the input was understood, for `hottopic inspect`."""

    container: str = ""
    formats: Counter[str] = field(default_factory=Counter)
    columns: dict[str, dict[str, None]] = field(default_factory=dict)  # each field's names, in order
    assumed_zones: set[str] = field(default_factory=set)
    unread_counts: int = 0
    other_records: int = 0


@dataclass
class Converter:
    options: ReadOptions
    seen_at: datetime  # of rows that do not say
    clues: Clues = field(default_factory=Clues)
    keeps_local_ids: bool = False
    findings: Findings = field(default_factory=Findings)
    copies: Copies = field(default_factory=Copies)

    @property
    def schema(self) -> pa.Schema:
        extras = ["label"] * ("label" in self.options.columns) + ["local_id"] * self.keeps_local_ids
        return pa.schema([*POST_SCHEMA, *((name, pa.string()) for name in extras)])

    def convert(self, chunk: Chunk) -> Batch:
        tables, positions, skipped = [self.schema.empty_table()], [], list(chunk.skipped)
        for rows in chunk.groups:
            if (is_private := find_private(rows)).any():
                self.findings.other_records += int(is_private.sum())
                if not len((rows := rows.filter(~is_private)).positions):
                    continue
            posts, faults = self._convert_rows(_merge_rivals(rows))
            is_good = np.ones(len(posts), bool)
            is_good[list(faults)] = False
            tables.append(posts.filter(is_good) if faults else posts)
            positions.append(rows.positions[is_good])
            for row, reason in faults.items():
                position = int(rows.positions[row])
                skipped.append((int(chunk.lines[position]), reason, chunk.quote(position)))
        posts = pa.concat_tables(tables[1:] or tables)
        if len(positions) > 1:
            posts = posts.take(np.argsort(np.concatenate(positions)))
        self.findings.other_records += chunk.other_records
        kept = [(line, _make_safe(reason), _make_safe(content)) for line, reason, content in sorted(skipped)]
        deleted = [(namespace, _make_safe(id)) for namespace, id in chunk.deleted if len(id) <= MAX_ID_BYTES]
        return Batch(posts, _tabulate(kept, SKIPPED_SCHEMA), _tabulate(deleted, DELETED_SCHEMA))

    def _convert_rows(self, rows: Rows) -> tuple[pa.Table, dict[int, str]]:
        """Return a post for every row, and what is wrong with some."""
        found, written = read_ids(rows), join_written_times(rows)
        times, seen_at = read_post_times(rows, written, found, self.options, self.clues)
        text, author = read_text(rows), read_authors(rows)
        namespaces, ids, owners = identify(rows, found, times.instants, times.is_date_only, text, author)
        if found.ids.null_count:
            ids = self.copies.number(ids, found.ids.is_null(), rows, written, author)
        platforms = pc.coalesce(owners, pa.scalar(rows.format.platform, pa.string()))
        references = read_references(rows, text, author)
        zone = choose_zone(rows, self.options) or min(times.assumed_zones, default="UTC")
        seen_at = np.where(
            np.isnat(seen_at), to_instant(self.options.collected_at or self.seen_at, zone), seen_at
        )
        columns = {
            "namespace": namespaces,
            "id": ids,
            "platform": platforms,
            "created_at": pa.array(times.instants, TIME),
            "is_date_only": times.is_date_only,
            "text": text,
            "author": author,
            "url": pc.coalesce(
                _keep_links(read_names(rows.get("url"))), _keep_links(make_links(ids, owners))
            ),
            "lang": read_languages(rows.get("lang")),
            **references,
            "handle": read_handles(rows),
            "restriction": read_restrictions(rows),
            **self._read_engagement(rows, platforms, references["repost_of"]),
            "seen_at": pa.array(seen_at, TIME),
            "label": read_names(rows.get("label")),
            "local_id": read_names(rows.get("local_id")),
        }
        self._note(rows, times)
        return pa.table(columns).select(self.schema.names), _find_faults(rows, ids, text, written, times)

    def _read_engagement(self, rows: Rows, platforms: pa.Array, repost_of: pa.Array) -> dict[str, pa.Array]:
        is_borrowed = pc.and_(repost_of.is_valid(), pc.is_in(platforms, SHOW_ORIGINAL_COUNTS))
        engagement = {}
        for name in COUNTS:
            written = read_names(rows.get(name))
            counts = read_counts(written)
            self.findings.unread_counts += counts.null_count - written.null_count
            engagement[name] = pc.if_else(is_borrowed, pc.multiply(counts, 0), counts)
        return engagement

    def _note(self, rows: Rows, times: Times) -> None:
        self.findings.formats[rows.format.name] += len(rows.positions)
        self.findings.assumed_zones |= times.assumed_zones
        for name, columns in rows.columns.items():
            self.findings.columns.setdefault(name, {}).update(dict.fromkeys(columns))


def _merge_rivals(rows: Rows) -> Rows:
    """Accept two columns for one field as long as they never disagree."""
    for name in UNAMBIGUOUS_FIELDS:
        if (rival := f"rival_{name}") in rows.values:
            first, second = blank_to_null(rows.get(name)), blank_to_null(rows.values[rival])
            if pc.not_equal(first, second).true_count:
                names = " and ".join(repr(column) for column in (rows.columns[name][0], *rows.columns[rival]))
                option = "text" if name == "text" else "created_at"
                raise HottopicError(
                    f"{names} could each hold the {option}; give --column {option}=NAME_OR_NUMBER."
                )
            rows.values[name] = pc.coalesce(first, second, rows.get(name))
    return rows


def _keep_links(urls: pa.Array) -> pa.Array:
    is_link = pc.and_(
        pc.match_substring_regex(urls, "^https?://"), pc.less_equal(pc.binary_length(urls), MAX_URL_BYTES)
    )
    return null_where(urls, pc.invert(is_link))


def _find_faults(
    rows: Rows, ids: pa.Array, text: pa.Array, written: pa.Array, times: Times
) -> dict[int, str]:
    faults = {}
    for row in np.flatnonzero(~is_sane(times.instants)).tolist():
        if not written[row].is_valid:
            faults[row] = (
                "created_at is empty" if rows.columns.keys() & {"created_at", "date"} else NO_TIME_COLUMN
            )
            continue
        problem = f"is before 1970 or over {MAX_DAYS_AHEAD} days ahead"
        if np.isnat(times.instants[row]):
            problem = NEEDS_CRAWL_TIME if times.needs_crawl_time[row] else "cannot be read as a date"
        faults[row] = f"the time {written[row].as_py()[:50]!r} {problem}"
    is_long = pc.greater(pc.binary_length(text), MAX_TEXT_CHARACTERS)
    if is_long.true_count:  # counting characters takes longer than counting bytes
        is_long = pc.greater(pc.utf8_length(text), MAX_TEXT_CHARACTERS)
    for mask, reason in [
        (pc.greater(pc.binary_length(ids), MAX_ID_BYTES), f"the id is over {MAX_ID_BYTES} bytes long"),
        (is_long, f"the text is over {MAX_TEXT_CHARACTERS:,} characters long"),
        # An empty text is a picture without words, but with no time either it is an empty row.
        (pc.or_kleene(text.is_null(), pc.and_(pc.equal(text, ""), written.is_null())), NO_TEXT),
    ]:
        faults |= dict.fromkeys(np.flatnonzero(to_mask(mask)).tolist(), reason)
    return faults


def _make_safe(text: str) -> str:
    return (write_value(text[:MAX_SKIPPED_CHARACTERS]) or "").replace("\0", "\ufffd")


def _tabulate(rows: Sequence[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


def join_batches(batches: Sequence[Batch]) -> Batch:
    return Batch(
        *(pa.concat_tables(getattr(b, name) for b in batches) for name in ("posts", "skipped", "deleted"))
    )


def require_posts(batch: Batch) -> None:
    """Refuse input of which no row is a post, with the commonest reason."""
    posts = batch.posts
    if posts["platform"].null_count == len(posts) > 1 and not pc.max(pc.binary_length(posts["text"])).as_py():
        raise HottopicError(
            "every text is empty; if another column holds it, give --column text=NAME_OR_NUMBER."
        )
    if len(posts) or len(batch.deleted):
        return
    if not len(batch.skipped):
        raise HottopicError("there are no posts in it.")
    skipped = batch.skipped.slice(0, 1000).to_pylist()
    reason = Counter(row["reason"] for row in skipped).most_common(1)[0][0]
    line = next(row["line"] for row in skipped if row["reason"] == reason)
    hint = "" if "--" in reason else " If a wrong column was read, give --column FIELD=NAME_OR_NUMBER."
    raise HottopicError(f"no row is a post: at line {line}, {reason}.{hint}")
