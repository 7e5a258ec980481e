"""Tell a person how a file is read."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.layouts import GATHERED_FIELDS
from hottopic.importing.convert import join_batches
from hottopic.importing.discovery import name_file
from hottopic.importing.files import PostFile, merge_batches
from hottopic.importing.findings import Findings
from hottopic.importing.options import USER_FIELDS, ReadOptions
from hottopic.kept_columns import read_field
from hottopic.posts import COUNTS, IDENTITY, Batch, join_identities

SHOWN_ROWS = 5
MAX_UNREAD_SHOWN = 200
FIRST_FIELDS = ("id", "created_at", "date", "zone", "title", "text", "addition", "author")


def write_posts(files: Sequence[Path], options: ReadOptions, output: IO[bytes]) -> None:
    """Write the posts as JSON Lines, and what was skipped to standard error."""
    batches, explained = [], []
    for path in files:
        file = PostFile(path, options, keeps_local_ids=True)
        batches += (read := list(file.read_batches()))
        explained += _explain_skipped(join_batches(read).skipped, file.converter.findings)
    merged = merge_batches(batches)
    for posts in merged.posts.to_batches(10_000):
        columns = {"id": pc.coalesce(posts["local_id"], posts["id"]), "created_at": _write_times(posts)}
        shown = pa.table(columns | {name: posts[name] for name in ("text", "author", *COUNTS)})
        rows = shown.to_pylist()
        for row, fields in zip(rows, posts["fields"].to_pylist() if options.keep else (), strict=False):
            row["fields"] = orjson.loads(fields or "{}")
        output.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    if len(merged.skipped):
        print(
            f"Skipped rows: {len(merged.skipped):,}",
            *_list_skipped(explained, len(merged.skipped)),
            sep="\n",
            file=sys.stderr,
        )


def describe_file(path: Path, options: ReadOptions) -> list[str]:
    file = PostFile(path, options)
    examples, batches = None, []
    for batch in file.read_batches():
        examples = examples or batch.posts.slice(0, SHOWN_ROWS)
        # Counting needs no texts, and they are most of the memory.
        posts, nothing = batch.posts, pa.nulls(len(batch.posts), pa.string())
        for name in ("text", "author", "url"):
            posts = posts.set_column(posts.schema.get_field_index(name), name, nothing)
        batches.append(replace(batch, posts=posts))
    lines = [
        name_file(path),
        *_describe_layout(file.converter.findings),
        *_count(batches, file.converter.findings),
        *_describe_kept(batches, options),
    ]
    if examples:
        lines += ["", "First posts"]
        for time, post in zip(_write_times(examples).to_pylist(), examples.to_pylist(), strict=True):
            author = f"{post['author'][:40]}: " if post["author"] else ""
            lines.append(f"  {time}  {author}{post['text'][:70]}{'…' * (len(post['text']) > 70)}")
    return lines


def _describe_layout(findings: Findings) -> Iterator[str]:
    yield f"  Format      {', '.join(findings.formats) or 'no posts'} ({findings.container})"
    zones = [
        f"{' and '.join(sorted(found))}{why}"
        for found, why in [
            (findings.shown_zones, ", as the posts' ids show"),
            (findings.assumed_zones, " assumed (--source-timezone changes it)"),
        ]
        if found
    ]
    yield f"  Time zone   {'; '.join(zones) or 'none assumed'}"
    columns = {"id": ["(none: from the link, or from the time, the author and the text)"], **findings.columns}
    fields = [field for field in dict.fromkeys([*FIRST_FIELDS, *USER_FIELDS, *columns]) if field in columns]
    for index, field in enumerate(fields):
        joint = " and " if field in GATHERED_FIELDS else ", else "
        yield f"  {'' if index else 'Columns':<12}{field:<15} <- {joint.join(columns[field])}"
    read = {name for names in findings.columns.values() for name in names}
    if unread := [name[:40] for name in findings.unread_columns if name not in read]:
        more = [f"and {len(unread) - MAX_UNREAD_SHOWN:,} more"] * (len(unread) > MAX_UNREAD_SHOWN)
        yield from textwrap.wrap(
            ", ".join(unread[:MAX_UNREAD_SHOWN] + more),
            100,
            initial_indent="  Not read    ",
            subsequent_indent=" " * 14,
        )


def _count(batches: Sequence[Batch], findings: Findings) -> Iterator[str]:
    merged = merge_batches(batches)
    read = pa.concat_tables(batch.posts.select(IDENTITY) for batch in batches)
    distinct = pc.count_distinct(join_identities(read)).as_py()
    if len(merged.posts):
        first, last = pc.min_max(merged.posts["created_at"].cast(pa.date32())).as_py().values()
        yield f"  Dates       {first} to {last} (UTC)"
    yield f"  Posts       {len(merged.posts):,}"
    yield f"  Duplicates  {len(read) - distinct:,}"
    if len(merged.deleted):
        here = distinct - len(merged.posts)
        yield f"  Deletions   {len(merged.deleted):,} ({here:,} of posts in this file)"
    if findings.other_records:
        yield f"  Not posts   {findings.other_records:,} (likes, notices, private messages, empty pages)"
    if findings.unread_counts:
        yield f"  Unreadable  {findings.unread_counts:,} counts, taken as not known"
    yield f"  Skipped     {len(merged.skipped):,}"
    yield from _list_skipped(_explain_skipped(merged.skipped, findings), len(merged.skipped))


def _describe_kept(batches: Sequence[Batch], options: ReadOptions) -> Iterator[str]:
    for index, name in enumerate(options.kept):
        values = pa.concat_tables(batch.posts.select(["fields"]) for batch in batches)["fields"]
        counts = pc.value_counts(read_field(values, name).drop_null()).sort("descending", by="counts")
        listed = [f"{each['values'][:30]} ({each['counts']:,})" for each in counts[:SHOWN_ROWS].to_pylist()]
        listed += [f"and {len(counts) - SHOWN_ROWS:,} more"] * (len(counts) > SHOWN_ROWS)
        yield f"  {'' if index else 'Kept':<12}{name}: {', '.join(listed) or 'no post has a value'}"


def _explain_skipped(skipped: pa.Table, findings: Findings) -> list[str]:
    rows = skipped.slice(0, SHOWN_ROWS).to_pylist()
    return [f"    line {row['line']}: {findings.explain(row['line'], row['reason'])}" for row in rows]


def _list_skipped(explained: list[str], total: int) -> list[str]:
    return explained[:SHOWN_ROWS] + [f"    and {total - SHOWN_ROWS:,} more"] * (total > SHOWN_ROWS)


def _write_times(posts: pa.Table | pa.RecordBatch) -> pa.Array:
    seconds = pc.floor_temporal(posts["created_at"], unit="second").cast(pa.timestamp("s"))
    return pc.strftime(seconds, "%Y-%m-%dT%H:%M:%SZ")
