"""Read a pandas DataFrame of posts."""

from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa

from hottopic.importing.columns.layouts import Place, find_table_layout
from hottopic.importing.columns.rows import Chunk, require_columns, take_rows
from hottopic.importing.columns.values import write_values
from hottopic.importing.convert import Converter, require_posts
from hottopic.importing.fields.date_clues import Clues
from hottopic.importing.fields.instants import list_dates
from hottopic.importing.fields.post_times import join_written_times
from hottopic.importing.options import ReadOptions
from hottopic.posts import Batch


def read_frame(frame: pd.DataFrame, options: ReadOptions) -> Batch:
    """Read the rows in order, duplicates too. `skipped.line` is a row's position, from 0."""
    indexes = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [frame.iloc[:, at] for at in range(frame.shape[1])]
    columns += [frame.index.get_level_values(name).to_series() for name in indexes]
    layout = find_table_layout([str(name) for name in (*frame.columns, *indexes)], options.columns)
    require_columns(layout, options.columns)

    def get_column(place: Place) -> pa.Array:
        column = columns[int(place[0]) - 1]
        if column.dtype != object:
            return pa.array(column)
        return write_values(column.where(column.notna(), None).tolist())

    rows = take_rows(layout, get_column, len(frame), is_table=True)
    clues = Clues(list_dates=lambda: list_dates(join_written_times(rows)))
    batch = Converter(options, datetime.now(UTC), clues).convert(Chunk([rows], range(len(frame)), rows.quote))
    if len(frame):
        require_posts(batch)
    return batch
