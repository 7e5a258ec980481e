"""Each day's term counts: its vocabulary, and the history of later days."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, Row, delete, select

from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.matrices.arrow import restore_matrix
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.store.analyses.tables import day_terms, of_day
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky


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
    words = select(day_terms.c.terms, day_terms.c.spellings).where(of_day(day_terms, collection, day))
    [stored] = fetch_bulky(connection, words)
    vocabulary, spellings = (pa.array(words, pa.string()) for words in stored)
    return Terms(restore_matrix(bags, len(vocabulary)), vocabulary, spellings)


def list_history(
    connection: Connection, collection: Collection, day: date
) -> Sequence[Row[*tuple[Any, ...]]]:
    """Return the `day`, `fingerprint` and `posts_version` of each day in a day's history, in order."""
    return connection.execute(
        select(day_terms.c.day, day_terms.c.fingerprint, day_terms.c.posts_version)
        .where(day_terms.c.collection_id == collection.collection_id)
        .where(day_terms.c.day.between(day - timedelta(HISTORY_DAYS), day - timedelta(1)))
        .order_by(day_terms.c.day)
    ).all()


def load_history(connection: Connection, collection: Collection, days: list[date]) -> list[TermCounts]:
    if not days:
        return []
    rows = fetch_bulky(
        connection,
        select(day_terms.c.terms, day_terms.c.posts_with_term, day_terms.c.posts)
        .where(day_terms.c.collection_id == collection.collection_id, day_terms.c.day.in_(days))
        .where(day_terms.c.posts > 0)
        .order_by(day_terms.c.day),
    )
    return [
        TermCounts(pa.array(terms, pa.string()), np.array(posts_with_term, np.int32), posts)
        for terms, posts_with_term, posts in rows
    ]
