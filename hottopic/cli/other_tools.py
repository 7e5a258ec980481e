"""Reading the assignments that another tool made, for `evaluate` to score."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from hottopic.errors import HottopicError

NO_TOPIC = r"|-1(\.0+)?"  # a blank, or the -1 of BERTopic and scikit-learn


def read_other_topics(path: Path, ids: pa.ChunkedArray) -> pa.Array:
    """Return each post's topic as the CSV file names it, or null. Without a column `id`, rows go by order."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            separator = max(",;\t", key=file.readline().count)
            file.seek(0)
            rows = pd.read_csv(
                file, sep=separator, dtype=str, index_col=False, skip_blank_lines=False
            ).fillna("")
    except ValueError as error:
        raise HottopicError(f"{path}: it cannot be read as CSV ({str(error).strip()}).") from None
    rows = rows.rename(columns=lambda name: name.strip().lower())
    if "topic" not in rows:
        raise HottopicError(f"{path}: it has no column `topic` (found: {', '.join(rows.columns[:20])}).")
    topics = rows["topic"].str.strip()
    topics = topics.mask(topics.str.fullmatch(NO_TOPIC))
    if "id" not in rows:
        if len(rows) != len(ids):
            raise HottopicError(
                f"{path}: it has {len(rows):,} rows for {len(ids):,} posts, and no column `id`."
            )
        return pa.array(topics, pa.string())
    by_id = topics.groupby(rows["id"].str.strip()).first()
    if not by_id.index.isin(ids.to_pandas()).any():
        raise HottopicError(f"{path}: none of its ids is that of a post.")
    return pa.array(by_id.reindex(ids.to_pandas()), pa.string())
