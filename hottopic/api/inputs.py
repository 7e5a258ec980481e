"""Reading whatever `detect` is given as its posts, and keeping track of the rows that they came from."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from hottopic.api.arguments import name_arguments
from hottopic.errors import HottopicError
from hottopic.importing.containers.frames import read_frame
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.matrices.arrays import Flags
from hottopic.posts import Batch


@dataclass(frozen=True)
class Input:
    posts: pa.Table  # in the order of their rows, copies included
    index: pd.Index  # of all rows
    is_post: Flags  # for each row
    skipped: pd.Series  # why each other row is no post


def read_input(given: object, reading: ReadOptions, reading_texts: ReadOptions) -> Input:
    """Read a DataFrame, paths, or a list of dicts or texts. `reading_texts` gives bare texts their day."""
    if isinstance(given, pd.DataFrame):
        return _read_rows(given, reading)
    if isinstance(given, str | os.PathLike):
        return _read_files([given], reading)
    kind = type(given).__name__
    if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes):
        items = given if isinstance(given, pd.Series) else pd.Series(list(given), dtype=object)
        if all(isinstance(item, str) for item in items.dropna()):
            return _read_texts(items, reading_texts)
        if all(isinstance(item, Mapping) for item in items):
            return _read_rows(pd.json_normalize(items.tolist()).set_axis(items.index), reading)
        if all(isinstance(item, os.PathLike) for item in items):
            return _read_files(items.tolist(), reading)
        kind += " of " + " and ".join(sorted({type(item).__name__ for item in items}))
    raise HottopicError(f"posts: give a DataFrame, a path, or a list of texts, dicts or paths, not {kind}.")


def _read_files(paths: list[str | os.PathLike[str]], reading: ReadOptions) -> Input:
    batch = read_posts([Path(path).expanduser() for path in paths], reading)
    count, lines = len(batch.posts), pd.Index(batch.skipped["line"].to_numpy(), name="line")
    return Input(batch.posts, pd.RangeIndex(count), np.ones(count, bool), _list_reasons(batch, lines))


def _read_texts(texts: pd.Series, reading: ReadOptions) -> Input:
    # Path.is_file would raise for a long text.
    if len(texts) and all(os.path.isfile(str(text)) for text in texts):  # noqa: PTH113
        raise HottopicError("posts: these texts are the names of files. To read those, give each as a Path.")
    # Numbered, since two people can write the same text.
    return _read_rows(texts.to_frame("text").assign(id=np.arange(len(texts)).astype(str)), reading)


def _read_rows(frame: pd.DataFrame, reading: ReadOptions) -> Input:
    batch = read_frame(frame, reading)
    is_post = ~np.isin(np.arange(len(frame)), batch.skipped["line"])
    return Input(batch.posts, frame.index, is_post, _list_reasons(batch, frame.index[~is_post]))


def _list_reasons(batch: Batch, index: pd.Index) -> pd.Series:
    reasons = list(map(name_arguments, batch.skipped["reason"].to_pylist()))
    return pd.Series(reasons, index, dtype=str, name="reason")
