"""Read a pandas DataFrame of posts."""

from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa

from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.posts import POST_SCHEMA, Batch


def read_frame(frame: pd.DataFrame, options: ReadOptions) -> Batch:
    frame = frame.rename(columns={name: field for field, name in options.columns.items()})
    for name in ("created_at", "text"):
        if name not in frame:
            raise HottopicError(f"There is no column {name}.")
    frame = frame.assign(
        namespace="table",
        id=frame.get("id", frame.index.to_series()).astype(str),
        created_at=pd.to_datetime(frame["created_at"], utc=True, format="ISO8601"),
        is_date_only=False,
        seen_at=datetime.now(UTC),
    )
    schema = POST_SCHEMA.append(pa.field("label", pa.string())) if "label" in options.columns else POST_SCHEMA
    columns = [
        pa.array(frame[field.name]).cast(field.type)
        if field.name in frame
        else pa.nulls(len(frame), field.type)
        for field in schema
    ]
    return Batch(pa.table(columns, schema=schema))
