"""Turn chunks of raw rows into posts, and account for every row that is not one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Chunk, Rows, Skipped, merge_rivals
from hottopic.importing.columns.values import write_value
from hottopic.importing.faults import find_faults
from hottopic.importing.fields.copies import Copies
from hottopic.importing.fields.counts import read_engagement
from hottopic.importing.fields.identity import identify
from hottopic.importing.fields.ids import read_ids
from hottopic.importing.fields.kept import read_kept
from hottopic.importing.fields.links import read_links
from hottopic.importing.fields.names import read_authors, read_handles, read_languages, read_names
from hottopic.importing.fields.references import read_references
from hottopic.importing.fields.restrictions import find_left_out, read_restrictions
from hottopic.importing.fields.texts import read_text
from hottopic.importing.fields.times.clues import Clues
from hottopic.importing.fields.times.columns import join_written_times
from hottopic.importing.fields.times.instants import Times, choose_zone, to_instant
from hottopic.importing.fields.times.posts import read_post_times
from hottopic.importing.findings import Findings
from hottopic.importing.limits import MAX_ID_BYTES, MAX_SKIPPED_CHARACTERS
from hottopic.importing.options import ReadOptions
from hottopic.matrices.string_columns import to_mask
from hottopic.posts import DELETED_SCHEMA, POST_SCHEMA, SKIPPED_SCHEMA, TIME, Batch


@dataclass
class Converter:
    """Converts the chunks of one input, in order."""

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
        tables, positions, skipped = [], [], list(chunk.skipped)
        self.findings.other_records += chunk.other_records
        for rows in map(self._keep_posts, chunk.groups):
            if len(rows.positions):
                posts, is_good = self._convert_rows(merge_rivals(rows), chunk, skipped)
                tables.append(posts if is_good.all() else posts.filter(is_good))
                positions.append(rows.positions[is_good])
        posts = pa.concat_tables(tables or [self.schema.empty_table()])
        if len(positions) > 1:
            posts = posts.take(np.argsort(np.concatenate(positions)))
        self.findings.note_skipped(skipped := sorted(skipped))
        kept = [(row.line, _make_safe(row.reason), _make_safe(row.content)) for row in skipped]
        deleted = [(namespace, _make_safe(id)) for namespace, id in chunk.deleted if len(id) <= MAX_ID_BYTES]
        return Batch(posts, _tabulate(kept, SKIPPED_SCHEMA), _tabulate(deleted, DELETED_SCHEMA))

    def _keep_posts(self, rows: Rows) -> Rows:
        is_left_out = find_left_out(rows)
        self.findings.other_records += int(is_left_out.sum())
        return rows.filter(~is_left_out) if is_left_out.any() else rows

    def _convert_rows(self, rows: Rows, chunk: Chunk, skipped: list[Skipped]) -> tuple[pa.Table, np.ndarray]:
        """Return a post for every row, and which of them are good. The others are added to `skipped`."""
        written = join_written_times(rows)
        posts, times = self._read_fields(rows, written)
        self.findings.note_rows(rows, times)
        if rows.is_table or not rows.format.platform:  # a platform's own JSON has its text in one place
            is_blank = ~to_mask(pc.not_equal(posts["text"], "").combine_chunks()) & ~np.isnat(times.instants)
            self.findings.note_blanks(chunk, rows, rows.positions[is_blank].tolist())
        is_good = np.ones(len(posts), bool)
        for row, (reason, detail) in find_faults(rows, posts, written, times).items():
            is_good[row], position = False, int(rows.positions[row])
            skipped.append(Skipped(int(chunk.lines[position]), reason, chunk.quote(position), detail))
        return posts, is_good

    def _read_fields(self, rows: Rows, written: pa.Array) -> tuple[pa.Table, Times]:
        found = read_ids(rows)
        times, seen_at = read_post_times(rows, written, found, self.options, self.clues)
        text, author = read_text(rows), read_authors(rows)
        namespaces, ids, owners = identify(rows, found, times.instants, times.is_date_only, text, author)
        namespaces, ids = self.copies.tell_apart(namespaces, ids, rows, written, author, times.is_date_only)
        platforms = pc.coalesce(owners, pa.scalar(rows.format.platform, pa.string()))
        references = read_references(rows, text, author)
        engagement, unread_counts = read_engagement(rows, platforms, references["repost_of"])
        self.findings.unread_counts += unread_counts
        zone = choose_zone(rows, self.options, self.clues) or min(times.assumed_zones, default="UTC")
        usually_seen_at = to_instant(self.options.collected_at or self.seen_at, zone)
        columns = {
            "namespace": namespaces,
            "id": ids,
            "platform": platforms,
            "created_at": pa.array(times.instants, TIME),
            "is_date_only": times.is_date_only,
            "text": text,
            "author": author,
            "url": read_links(rows, ids, owners),
            "lang": read_languages(rows.get("lang")),
            **references,
            "handle": read_handles(rows),
            "restriction": read_restrictions(rows),
            **engagement,
            "seen_at": pa.array(np.where(np.isnat(seen_at), usually_seen_at, seen_at), TIME),
            "fields": read_kept(rows, self.options.chosen),
            "label": read_names(rows.get("label")),
            "local_id": read_names(rows.get("local_id")),
        }
        return pa.table(columns).select(self.schema.names), times


def join_batches(batches: Sequence[Batch]) -> Batch:
    return Batch(
        *(pa.concat_tables(getattr(b, name) for b in batches) for name in ("posts", "skipped", "deleted"))
    )


def _make_safe(text: str) -> str:
    return (write_value(text[:MAX_SKIPPED_CHARACTERS]) or "").replace("\0", "\ufffd")


def _tabulate(rows: Sequence[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()
