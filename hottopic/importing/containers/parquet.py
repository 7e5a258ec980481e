"""Read Parquet files."""

from collections.abc import Iterator, Mapping
from typing import IO

import pyarrow as pa
import pyarrow.parquet

from hottopic.importing.columns.layouts import Layout, find_table_layout
from hottopic.importing.columns.rows import Chunk, require_columns, take_rows

CHUNK_ROWS = 50_000


def read_parquet(file: IO[bytes], chosen: Mapping[str, str]) -> Iterator[Chunk]:
    parquet = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    layout = find_table_layout(_flatten(parquet.schema_arrow.empty_table()).column_names, chosen)
    require_columns(layout, chosen)
    line = 1
    for batch in parquet.iter_batches(CHUNK_ROWS):
        yield _take_chunk(_flatten(pa.Table.from_batches([batch])), line, layout)
        line += len(batch)


def _flatten(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(column.type) for column in table.schema):
        table = table.flatten()
    return table


def _take_chunk(table: pa.Table, first_line: int, layout: Layout) -> Chunk:
    rows = take_rows(layout, lambda place: table[int(place[0]) - 1], len(table), is_table=True)
    return Chunk([rows], range(first_line, first_line + len(table)), rows.quote)
