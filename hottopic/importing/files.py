"""Read files of posts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.json

from hottopic.errors import HottopicError
from hottopic.importing.frames import read_frame
from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch, drop_duplicates


@contextmanager
def find_files(paths: Sequence[Path]) -> Iterator[list[Path]]:
    for path in paths:
        if not path.exists():
            raise HottopicError(f"{path}: no such file or folder.")
    yield [file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])]


def read_batches(path: Path, options: ReadOptions) -> Iterator[Batch]:
    if ".csv" in path.suffixes:
        table = pyarrow.csv.read_csv(path, parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True))
    else:
        table = pyarrow.json.read_json(path)
    for start in range(0, len(table), 100_000):
        yield read_frame(table.slice(start, 100_000).to_pandas(), options)


def read_posts(paths: Sequence[Path], options: ReadOptions) -> Batch:
    with find_files(paths) as files:
        posts = [batch.posts for file in files for batch in read_batches(file, options)]
    return Batch(drop_duplicates(pa.concat_tables(posts)))
