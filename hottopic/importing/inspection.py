"""Tell a person how a file is read."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.convert import Findings
from hottopic.importing.discovery import name_file
from hottopic.importing.files import PostFile, merge_batches
from hottopic.importing.options import USER_FIELDS, ReadOptions
from hottopic.posts import COUNTS, IDENTITY, Batch

SHOWN_ROWS = 5
SHOWN_FIELDS = (*USER_FIELDS[:2], "date", "zone", *USER_FIELDS[2:], "other_id", "original_text")


def write_posts(files: Sequence[Path], options: ReadOptions, output: IO[bytes]) -> None:
    """Write the posts as JSON Lines, and what was skipped to standard error."""
    batches = [
        batch for file in files for batch in PostFile(file, options, keeps_local_ids=True).read_batches()
    ]
    merged = merge_batches(batches)
    for posts in merged.posts.to_batches(10_000):
        columns = {"id": pc.coalesce(posts["local_id"], posts["id"]), "created_at": _write_times(posts)}
        shown = pa.table(columns | {name: posts[name] for name in ("text", "author", *COUNTS)})
        output.writelines(orjson.dumps(post, option=orjson.OPT_APPEND_NEWLINE) for post in shown.to_pylist())
    if len(merged.skipped):
        print(
            f"Skipped rows: {len(merged.skipped):,}",
            *_list_skipped(merged.skipped),
            sep="\n",
            file=sys.stderr,
        )


def describe_file(path: Path, options: ReadOptions) -> list[str]:
    file = PostFile(path, options)
    examples, batches = None, []
    for batch in file.read_batches():
        examples = examples or batch.posts.slice(0, SHOWN_ROWS)
        # Counting needs no texts, and they are most of the memory.
        texts = batch.posts.schema.get_field_index("text"), "text", pa.nulls(len(batch.posts), pa.string())
        batches.append(replace(batch, posts=batch.posts.set_column(*texts).drop_columns(["author", "url"])))
    lines = [
        name_file(path),
        *_describe_layout(file.converter.findings),
        *_count(batches, file.converter.findings),
    ]
    if examples:
        lines += ["", "First posts"]
        for time, post in zip(_write_times(examples).to_pylist(), examples.to_pylist(), strict=True):
            author = f"{post['author'][:40]}: " if post["author"] else ""
            lines.append(f"  {time}  {author}{post['text'][:70]}{'…' * (len(post['text']) > 70)}")
    return lines


def _describe_layout(findings: Findings) -> Iterator[str]:
    yield f"  Format      {', '.join(findings.formats) or 'no posts'} ({findings.container})"
    zones = " and ".join(sorted(findings.assumed_zones))
    yield f"  Time zone   {f'{zones} assumed (--source-timezone changes it)' if zones else 'none assumed'}"
    columns = {"id": ["(none: derived from the time, the author and the text)"], **findings.columns}
    for index, field in enumerate(field for field in SHOWN_FIELDS if field in columns):
        yield f"  {'' if index else 'Columns':<12}{field:<14}<- {', else '.join(columns[field])}"


def _count(batches: Sequence[Batch], findings: Findings) -> Iterator[str]:
    merged = merge_batches(batches)
    read = pa.concat_tables(batch.posts.select(IDENTITY) for batch in batches)
    distinct = len(read.group_by(IDENTITY).aggregate([]))
    if len(merged.posts):
        first, last = pc.min_max(merged.posts["created_at"].cast(pa.date32())).as_py().values()
        yield f"  Dates       {first} to {last} (UTC)"
    yield f"  Posts       {len(merged.posts):,}"
    yield f"  Duplicates  {len(read) - distinct:,}"
    if len(merged.deleted):
        here = distinct - len(merged.posts)
        yield f"  Deletions   {len(merged.deleted):,} ({here:,} of posts in this file)"
    if findings.other_records:
        yield f"  Not posts   {findings.other_records:,} (likes, follows, notices, empty pages)"
    if findings.unread_counts:
        yield f"  Unreadable  {findings.unread_counts:,} counts, taken as not known"
    yield f"  Skipped     {len(merged.skipped):,}"
    yield from _list_skipped(merged.skipped)


def _list_skipped(skipped: pa.Table) -> Iterator[str]:
    for row in skipped.slice(0, SHOWN_ROWS).to_pylist():
        yield f"    line {row['line']}: {row['reason']}"
    if len(skipped) > SHOWN_ROWS:
        yield f"    and {len(skipped) - SHOWN_ROWS:,} more"


def _write_times(posts: pa.Table | pa.RecordBatch) -> pa.Array:
    seconds = pc.floor_temporal(posts["created_at"], unit="second").cast(pa.timestamp("s"))
    return pc.strftime(seconds, "%Y-%m-%dT%H:%M:%SZ")
