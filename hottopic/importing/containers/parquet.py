"""Read Parquet files."""

from collections.abc import Iterator

import pyarrow as pa

from hottopic.importing.columns.layouts import Layout, find_table_layout
from hottopic.importing.columns.rows import Chunk, require_columns, take_rows
from hottopic.importing.containers.inputs import Input
from hottopic.importing.containers.streams import open_seekable

CHUNK_ROWS = 50_000


def recognise(source: Input) -> str | None:
    return "Parquet" if source.head.startswith(b"PAR1") else None


def read(source: Input) -> Iterator[Chunk]:
    from pyarrow.parquet import ParquetFile  # slow to import, and most files never need it

    # Arrow needs pandas to give a time in nanoseconds as a Python value, and may have started without it.
    pa.nulls(0).to_pandas()
    with open_seekable(source.path) as file:
        try:
            parquet = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            layout = find_table_layout(
                _flatten(parquet.schema_arrow.empty_table()).column_names, source.chosen
            )
            require_columns(layout, source.chosen)
            line = 1
            for batch in parquet.iter_batches(CHUNK_ROWS):
                yield _take_chunk(_flatten(pa.Table.from_batches([batch])), line, layout)
                line += len(batch)
        except pa.ArrowInvalid as error:
            raise OSError(error) from None


def _flatten(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(column.type) for column in table.schema):
        table = table.flatten()
    return table


def _take_chunk(table: pa.Table, first_line: int, layout: Layout) -> Chunk:
    rows = take_rows(layout, lambda place: table[int(place[0]) - 1], len(table), is_table=True)
    return Chunk(
        [rows],
        range(first_line, first_line + len(table)),
        rows.quote,
        lambda row: table.slice(row, 1).to_pylist()[0],
    )
