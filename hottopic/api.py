"""The Python API: a DataFrame in, topics and assignments out."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.config.options import Options
from hottopic.config.settings import Choices, CollectionSettings, validate
from hottopic.errors import HottopicError
from hottopic.importing.frames import read_frame
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.memory import analyse_days, tabulate_assignments, tabulate_topics
from hottopic.posts import drop_duplicates

__all__ = ["Detection", "HottopicError", "ReadOptions", "detect"]


@dataclass(frozen=True)
class Detection:
    topics: pd.DataFrame  # a row per topic, by day and rank
    assignments: pd.DataFrame  # id, day, topic and rank, under the index of the posts
    skipped: pd.Series  # why a row is no post, under the index of the posts


def detect(
    posts: pd.DataFrame,
    *,
    timezone: str = "UTC",
    method: str = "peaks",
    topics: int | None = None,
    seed: int | None = None,
    granularity: float | None = None,
    parameters: dict[str, float] | None = None,
    stop_words: Sequence[str] = (),
    muted_words: Sequence[str] = (),
    muted_authors: Sequence[str] = (),
    reading: ReadOptions | None = None,
) -> Detection:
    """Rank each day's topics. Columns are recognised as in a file; bad input raises HottopicError."""
    chosen = {
        "timezone": timezone,
        "method": method,
        "topics": topics,
        "seed": seed,
        "granularity": granularity,
        "parameters": parameters,
        "stop_words": stop_words,
        "muted_words": muted_words,
        "muted_authors": muted_authors,
    }
    settings = validate(CollectionSettings, chosen, "Bad argument")
    options = settings.choose_options(Choices(), Options.method, {})

    batch = read_frame(posts, reading or ReadOptions())
    identities = pc.binary_join_element_wise(batch.posts["namespace"], batch.posts["id"], "\n")
    distinct = drop_duplicates(batch.posts.append_column("identity", identities))
    days = list(analyse_days(distinct, settings.timezone or timezone, options))

    placed = tabulate_assignments(days, "identity")
    placed = placed.take(pc.index_in(identities, placed["identity"])).set_column(0, "id", batch.posts["id"])
    assignments = placed.to_pandas(
        types_mapper={pa.int32(): pd.Int64Dtype(), pa.int64(): pd.Int64Dtype()}.get
    )
    rows, bad_rows = pd.RangeIndex(len(posts)), batch.skipped["line"].to_numpy()
    return Detection(
        topics=tabulate_topics(days).to_pandas(),
        assignments=assignments.set_axis(rows.delete(bad_rows)).reindex(rows).set_axis(posts.index),
        skipped=pd.Series(
            batch.skipped["reason"].to_pylist(), posts.index[bad_rows], dtype=str, name="reason"
        ),
    )
