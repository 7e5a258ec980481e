"""Each day's term counts: its vocabulary, and the history of later days."""

from datetime import date, timedelta
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, select

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.matrices.arrow import restore_matrix
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.store.analyses.tables import day_terms, of_day
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky
from hottopic.store.tables import row_version

_HISTORY = (
    select(*day_terms.c["day", "posts", "fingerprint", "posts_version"], row_version(day_terms))
    .where(day_terms.c.collection_id == bindparam("collection_id"))
    .where(day_terms.c.day.between(bindparam("first"), bindparam("last")))
    .order_by(day_terms.c.day)
)
# The next stage reads the same history, and the next day all of it but one day.
_last_history: dict[tuple[object, ...], TermCounts] = {}


class EarlierDay(NamedTuple):
    day: date
    posts: int
    fingerprint: str  # of its preprocessing
    posts_version: int
    row_version: str


def save_term_counts(
    connection: Connection, collection: Collection, day: date, terms: Terms, fingerprint: str, version: int
) -> None:
    """Store the counts, with the fingerprint of their preprocessing and the version of their posts."""
    counted = terms.count_posts()
    connection.execute(delete(day_terms).where(of_day(day_terms, collection, day)))
    row = {
        "collection_id": pa.array([collection.collection_id], pa.int32()),
        "day": [day],
        "fingerprint": [fingerprint],
        "posts_version": [version],
        "posts": pa.array([counted.posts], pa.int32()),
        "terms": _as_one_list(terms.vocabulary),
        "spellings": _as_one_list(terms.spellings),
        "posts_with_term": _as_one_list(pa.array(counted.posts_with_term)),
    }
    copy_in(connection, "day_terms", pa.table(row))


def _as_one_list(values: pa.Array) -> pa.ListArray:
    return pa.ListArray.from_arrays([0, len(values)], values)


def load_terms(connection: Connection, collection: Collection, day: date, bags: pa.Table) -> Terms:
    """Put the day's vocabulary back beside `bags`, the stored rows of its posts' term counts."""
    words = select(_join_lines(day_terms.c.terms), _join_lines(day_terms.c.spellings))
    [stored] = fetch_bulky(connection, words.where(of_day(day_terms, collection, day)))
    vocabulary, spellings = map(_split_lines, stored)
    return Terms(restore_matrix(bags, len(vocabulary)), vocabulary, spellings)


def list_history(connection: Connection, collection: Collection, day: date) -> list[EarlierDay]:
    """Return the days in a day's history, in order."""
    span = {"first": day - timedelta(HISTORY_DAYS), "last": day - timedelta(1)}
    rows = connection.execute(_HISTORY, {"collection_id": collection.collection_id, **span})
    return list(starmap(EarlierDay, rows))


def load_history(connection: Connection, collection: Collection, days: list[EarlierDay]) -> list[TermCounts]:
    """Return the term counts of those of the days that have posts."""
    keys: dict[date, tuple[object, ...]] = {
        each.day: (connection.engine, collection.collection_id, each.day, each.row_version)
        for each in days
        if each.posts
    }
    known = _last_history.copy()
    if missing := [day for day, key in keys.items() if key not in known]:
        counted = func.array_send(day_terms.c.posts_with_term)
        columns = select(day_terms.c.day, _join_lines(day_terms.c.terms), counted, day_terms.c.posts)
        wanted = columns.filter_by(collection_id=collection.collection_id).where(day_terms.c.day.in_(missing))
        for day, terms, posts_with_term, posts in fetch_bulky(connection, wanted):
            known[keys[day]] = TermCounts(_split_lines(terms), _read_integers(posts_with_term), posts)
    history = {key: known[key] for key in keys.values() if key in known}
    _last_history.clear()
    _last_history.update(history)
    return list(history.values())


def _join_lines(words: ColumnElement[Any]) -> ColumnElement[bytes]:
    """Words travel as lines, since the driver would make a Python object of each element of an array."""
    return func.textsend(func.array_to_string(func.array_append(words, ""), "\n"))


def _split_lines(lines: bytes) -> pa.StringArray:
    return pc.split_pattern(pa.array([lines], pa.string()), "\n").values[:-1]


def _read_integers(sent: bytes) -> NDArray[np.int32]:
    """In PostgreSQL's binary format, an array has a header of five numbers and a length before each value."""
    return np.frombuffer(sent, ">i4")[6::2].astype(np.int32)
