"""Read a pandas DataFrame of posts."""

from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa

from hottopic.importing.columns.layouts import Place, find_table_layout
from hottopic.importing.columns.rows import Chunk, name_cells, require_columns, take_rows
from hottopic.importing.columns.values import write_values
from hottopic.importing.convert import Converter
from hottopic.importing.fields.times.clues import Clues
from hottopic.importing.options import ReadOptions
from hottopic.importing.refusals import refuse_misreading
from hottopic.posts import Batch


def read_frame(frame: pd.DataFrame, options: ReadOptions) -> Batch:
    """Read the rows in order, duplicates too. `skipped.line` is a row's position, from 0."""
    indexes = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [frame.iloc[:, at] for at in range(frame.shape[1])]
    columns += [frame.index.get_level_values(name).to_series() for name in indexes]
    layout = find_table_layout([str(name) for name in (*frame.columns, *indexes)], options.chosen)
    require_columns(layout, options.chosen)

    def get_column(place: Place) -> pa.Array:
        column = columns[int(place[0]) - 1]
        if column.dtype != object:
            return pa.array(column)
        return write_values(column.where(column.notna(), None).tolist())

    rows = take_rows(layout, get_column, len(frame), is_table=True)
    chunk = Chunk(
        [rows],
        range(len(frame)),
        rows.quote,
        lambda row: name_cells(layout, [column.iloc[row] for column in columns]),
    )
    converter = Converter(options, datetime.now(UTC), Clues(read_rows=lambda: iter([rows])))
    batch = converter.convert(chunk)
    if len(frame):
        refuse_misreading(batch, converter.findings, options.columns)
    return batch
