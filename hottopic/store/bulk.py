"""Arrow tables into and out of PostgreSQL, with no Python object per row."""

import io

import pyarrow as pa
import pyarrow.compute as pc
from pgpq import ArrowToPostgresBinaryEncoder
from pyarrow import csv
from sqlalchemy import Connection

from hottopic.store.database import open_cursor

ROWS_PER_WRITE = 10_000
READ_BLOCK_BYTES = 16 << 20  # must hold the longest row


def copy_in(connection: Connection, table: str, rows: pa.Table, **constants: int) -> None:
    """Append rows, whose columns must have the table's types, and give each the bigint constants."""
    if not len(rows):
        return
    for name, value in constants.items():
        rows = rows.append_column(name, pa.repeat(pa.scalar(value, pa.int64()), len(rows)))
    encoder = ArrowToPostgresBinaryEncoder(rows.schema)
    statement = f"copy {table} ({', '.join(rows.column_names)}) from stdin (format binary)"
    with open_cursor(connection).copy(statement) as copy:
        copy.write(encoder.write_header())
        for batch in rows.to_batches(ROWS_PER_WRITE):
            copy.write(encoder.write_batch(batch))
        copy.write(encoder.finish())


def copy_out(connection: Connection, schema: pa.Schema, source: str, **values: object) -> pa.Table:
    """Select the schema's columns from `source`, the rest of a query with %(name)s for each value."""
    is_time = [pa.types.is_timestamp(field.type) for field in schema]
    # Times travel as numbers, since their text depends on the server's settings.
    selected = [
        f"(extract(epoch from {name}) * 1000000)::bigint" if timed else name
        for name, timed in zip(schema.names, is_time, strict=True)
    ]
    written = io.BytesIO()
    statement = f"copy (select {', '.join(selected)} from {source}) to stdout (format csv)"
    with open_cursor(connection).copy(statement, values) as copy:
        written.writelines(copy)
    if not written.tell():
        return schema.empty_table()
    types = {f.name: pa.int64() if timed else f.type for f, timed in zip(schema, is_time, strict=True)}
    return csv.read_csv(
        pa.BufferReader(written.getbuffer()),
        csv.ReadOptions(column_names=schema.names, block_size=READ_BLOCK_BYTES),
        csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types=types,
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
            true_values=["t"],
            false_values=["f"],
        ),
    ).cast(schema)


def spell_array(values: pa.ChunkedArray) -> str:
    """Return PostgreSQL's literal for an array of texts or numbers, none of them null."""
    texts = values.cast(pa.string()).combine_chunks()
    for special in ("\\", '"'):
        texts = pc.replace_substring(texts, special, f"\\{special}")
    [joined] = pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), '","').to_pylist()
    return f'{{"{joined}"}}' if len(texts) else "{}"


def pack(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()


def unpack(packed: bytes) -> pa.Table:
    return pa.ipc.open_stream(packed).read_all()
