"""Numbering and measuring the sides of ranked topics."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import number_within
from hottopic.rank.ranking import SIDE_SCHEMA
from hottopic.window import Window

BUSIEST_SHARE = 0.25  # a side peaks in the middle of the shortest time that holds this share of its posts


def measure_sides(
    window: Window, sides: NDArray[np.int32] | None, rank_of_post: NDArray[np.int32]
) -> tuple[pa.Table, NDArray[np.int32]]:
    """Return a table of SIDE_SCHEMA, and each post's side within its topic from 1, or 0 for none."""
    side_of_post = np.zeros(len(rank_of_post), np.int32)
    if sides is None or not len(rows := np.flatnonzero((sides >= 0) & (rank_of_post > 0))):
        return SIDE_SCHEMA.empty_table(), side_of_post
    _, firsts, places, sizes = np.unique(
        sides[rows], return_index=True, return_inverse=True, return_counts=True
    )
    ranks = rank_of_post[rows[firsts]]
    order = np.lexsort((-sizes, ranks))
    labels = np.full(len(sides), -1)
    labels[rows] = np.argsort(order)[places]
    numbers = number_within(ranks[order]) + 1
    side_of_post[rows] = numbers[labels[rows]]

    members = np.split(rows[np.argsort(labels[rows], kind="stable")], np.cumsum(sizes[order])[:-1])
    has_time = pc.invert(window.posts["is_date_only"].fill_null(False)).to_numpy(False)
    marks = [_mark_times(window.hours, posts[has_time[posts]]) for posts in members]
    times = [
        window.posts["created_at"].take(pa.array(posts, pa.int64())) for posts in zip(*marks, strict=True)
    ]
    columns = [ranks[order], numbers, sizes[order], window.authors.count_by_group(labels), *times]
    return pa.table(columns, schema=SIDE_SCHEMA), side_of_post


def _mark_times(hours: NDArray[np.float64], rows: NDArray[np.intp]) -> tuple[int | None, ...]:
    """Return the rows at which some posts, given in order of time, start, peak and end."""
    if not len(rows):
        return None, None, None
    span = int(BUSIEST_SHARE * len(rows))
    busiest = np.argmin(hours[rows[span:]] - hours[rows[: len(rows) - span]])
    return int(rows[0]), int(rows[busiest + span // 2]), int(rows[-1])
