"""Refuse input that was evidently misread, and say what to do about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

import pyarrow.compute as pc

from hottopic.errors import HottopicError
from hottopic.importing.findings import Findings
from hottopic.posts import Batch

# Three words in a row, or a run of letters in a script that has no spaces.
PROSE = re.compile(r"[^\W\d]+[ ,]+[^\W\d]+[ ,]+[^\W\d]|[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{6}")


def refuse_misreading(batch: Batch, findings: Findings, chosen: Mapping[str, str]) -> None:
    """Raise an error if the input's first batch has no posts, or mostly blank ones beside an unread text."""
    posts = batch.posts
    is_mostly_blank = findings.blank_rows > findings.formats.total() / 2
    if is_mostly_blank and "text" not in chosen and (likely := _find_likely_text(findings.blank_samples)):
        read = next(iter(findings.columns.get("text", ())), "")
        raise HottopicError(
            f"{findings.blank_rows:,} of {findings.formats.total():,} posts are blank in {read!r}, and "
            f"{likely!r} seems to hold their text; give --column {f'text={likely}'!r}, "
            f"or --column {f'text={read}'!r} to keep them blank."
        )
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
    detail = findings.explain(line, reason)
    hint = "" if "--" in detail else " If a wrong column was read, give --column FIELD=NAME_OR_NUMBER."
    raise HottopicError(f"no row is a post: at line {line}, {detail}.{hint}")


def _find_likely_text(samples: list[dict[str, str]]) -> str | None:
    """Return the column with the most prose, if that differs from row to row in at least half of them."""
    prose: dict[str, set[str]] = defaultdict(set)
    for cells in samples:
        for name, cell in cells.items():
            if not cell.startswith(("[", "{")) and PROSE.search(cell[:300]):
                prose[name].add(cell)
    sizes = {name: sum(map(len, cells)) for name, cells in prose.items() if len(cells) >= len(samples) / 2}
    return max(sizes, key=sizes.__getitem__, default=None)
