"""The file that `detect --assignments` writes."""

from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from hottopic.errors import HottopicError
from hottopic.output.atomic_files import is_stream, open_whole
from hottopic.output.spreadsheets import escape_formulas


def check_destination(path: Path, inputs: list[Path]) -> None:
    """Refuse to replace a file that is being read: one that was named, or posts in a named folder."""
    if is_stream(path) or not path.exists():
        return
    is_named = any(given.is_file() and given.samefile(path) for given in inputs)
    is_in_folder = any(given.is_dir() and path.resolve().is_relative_to(given.resolve()) for given in inputs)
    is_piped = Path("-") in inputs and path.samefile("/dev/stdin")
    if is_named or is_in_folder or is_piped:
        raise HottopicError(f"{path} is among the files to read, so --assignments would destroy it.")


def write_assignments(assignments: pa.Table, path: Path) -> None:
    # An id comes from the user's file, and can be any text.
    escaped = assignments.set_column(0, "id", escape_formulas(assignments["id"]))
    with open_whole(path) as file:
        csv.write_csv(escaped, file, csv.WriteOptions(quoting_header="none"))
