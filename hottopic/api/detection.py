"""The Python API: posts in, topics and assignments out."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from hottopic.api.arguments import naming_arguments
from hottopic.api.inputs import Input, read_input
from hottopic.api.over_time import count_over_time, plot_counts
from hottopic.config.choices import Choices, CollectionSettings, validate
from hottopic.config.model_names import locate_model
from hottopic.config.precedence import Remembered, settle
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.meaning.ready_made import READY_MADE, VECTOR_ROW, look_up_vectors
from hottopic.pipeline.memory import AnalysedDay, analyse_days
from hottopic.pipeline.results import NO_DAY, tabulate_assignments, tabulate_topics
from hottopic.pipeline.whole import StandIn, analyse_whole
from hottopic.posts import drop_duplicates, join_identities

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Detection", "HottopicError", "ReadOptions", "detect"]


@dataclass(frozen=True)
class Detection:
    """What `detect` found.

    Attributes
    ----------
    topics : a row per topic, by day and rank, with its story, status, example posts, sides and splits.
    assignments : each post's id, day, topic, rank and side, under the index of the posts.
    skipped : why a row is no post, under the index of the posts.
    """

    topics: pd.DataFrame
    assignments: pd.DataFrame
    skipped: pd.Series
    _placed: pd.DataFrame = field(repr=False, compare=False)  # each distinct post's time and topic

    def over_time(self, limit: int = 8, every: str | timedelta | None = None) -> pd.DataFrame:
        """Return the posts of the leading stories over time: a row per interval, and a column per story.

        Parameters
        ----------
        limit : how many stories. The largest of those that were ever hot come first.
        every : the interval, as a timedelta or as pandas spells it ("6h", "D"). By default it suits the span.
        """
        return count_over_time(self._placed, self.topics, limit, every)

    def plot(self, limit: int = 8, every: str | timedelta | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draw `over_time` with Matplotlib, on `ax` or on a new figure. It needs the extra `plot`."""
        return plot_counts(self.over_time(limit, every), ax)


@naming_arguments()
def detect(
    posts: pd.DataFrame | str | os.PathLike[str] | Iterable[str | Mapping[str, object] | os.PathLike[str]],
    *,
    whole: bool = False,
    timezone: str = "UTC",
    method: str = "peaks",
    topics: int | None = None,
    seed: int | None = None,
    granularity: float | None = None,
    parameters: dict[str, float] | None = None,
    embeddings: str | os.PathLike[str] | ArrayLike | None = None,
    stop_words: Sequence[str] = (),
    muted_words: Sequence[str] = (),
    muted_authors: Sequence[str] = (),
    adult_posts: bool = False,
    keep: Sequence[str] = (),
    reading: ReadOptions | None = None,
) -> Detection:
    """Rank each day's topics and link them into stories, in memory. No settings file is read.

    Parameters
    ----------
    posts : a DataFrame or a list of dicts, whose columns are recognised as in a file; the path of a file or
        folder, or a list of `Path`s; or a list of texts, which are dated today or `reading.day`.
    whole : treat all posts as one window, rather than day by day. They then need no time.
    timezone : where a day begins, as "Europe/Paris".
    method : "peaks", or one of the papers' methods, such as "mdpc" or "dasfa-fcm".
    topics : how many topics to look for, under the methods that take a count.
    seed : for the methods that draw at random.
    granularity : for "peaks": below 1 gives broader topics, above 1 finer ones.
    parameters : the method's own settings by name, as {"epsilon": 0.3}.
    embeddings : for "peaks", to group by meaning too: a sentence model's name on Hugging Face or its folder,
        which need the extra `embeddings`; or ready-made vectors, with a row for each of the posts in order.
    stop_words : more words to ignore. Their posts still count.
    muted_words, muted_authors : posts with these words, or by these authors, join no topic.
    adult_posts : whether posts that are labelled as adult may join topics. They are never quoted.
    keep : columns of your own, such as a brand or a sentiment. Each topic's `splits` count their values.
    reading : what the posts do not say themselves, such as which column holds the text.

    Raises
    ------
    HottopicError : for bad input or a bad argument.
    """
    model = locate_model(os.fspath(embeddings), Path()) if isinstance(embeddings, str | os.PathLike) else None
    chosen = {
        "timezone": timezone,
        "method": method,
        "topics": topics,
        "seed": seed,
        "granularity": granularity,
        "parameters": parameters,
        "embeddings": model,
        "stop_words": stop_words,
        "muted_words": muted_words,
        "muted_authors": muted_authors,
        "adult_posts": adult_posts,
    }
    settled = settle(Choices(), Choices(), validate(CollectionSettings, chosen, "Bad argument"), Remembered())
    reading = reading or ReadOptions()
    reading = replace(reading, keep=(*reading.keep, *([keep] if isinstance(keep, str) else keep)))
    stand_in = StandIn.choose(reading, settled.timezone)
    given = read_input(posts, stand_in.reading if whole else reading, stand_in.reading)

    # Copies of one post are analysed once, and each of their rows gets that post's topic.
    identities = join_identities(given.posts)
    distinct = drop_duplicates(given.posts.append_column("identity", identities))
    options, embed = settled.options, None
    if embeddings is not None and model is None:
        options, embed = replace(options, embeddings=READY_MADE), look_up_vectors(embeddings, given.is_post)
        distinct = distinct.append_column(VECTOR_ROW, pc.index_in(distinct["identity"], identities))
    if whole:
        days = analyse_whole(distinct, settled.timezone, options, stand_in.day, embed)
    else:
        days = list(analyse_days(distinct, settled.timezone, options, embed))
    by_post = tabulate_assignments(days, "identity")
    placed = by_post.take(pc.index_in(identities, by_post["identity"])).set_column(0, "id", given.posts["id"])
    timed = pa.table({"time": _find_local_times(days, settled.timezone), "topic": by_post["topic"]})
    return Detection(
        topics=tabulate_topics(days, settled.timezone, split_by=list(reading.kept)).to_pandas(),
        assignments=_align_with_input(placed, given),
        skipped=given.skipped,
        _placed=timed.filter(by_post["day"].is_valid()).to_pandas(),
    )


def _align_with_input(per_post: pa.Table, given: Input) -> pd.DataFrame:
    """Return a row for each row of the input, under its index. A row that is no post is empty."""
    frame = per_post.to_pandas(types_mapper=dict.fromkeys([pa.int32(), pa.int64()], pd.Int64Dtype()).get)
    by_row = frame.set_axis(np.flatnonzero(given.is_post)).reindex(range(len(given.index)))
    return by_row.set_axis(given.index)


def _find_local_times(days: list[AnalysedDay], timezone: str) -> pa.ChunkedArray:
    """Return each post's time on the local clock. A post with only a date is at the start of that date."""
    columns = ["created_at", "is_date_only"]
    posts = pa.concat_tables([day.posts.select(columns) for day in days or [NO_DAY]])
    local = pc.local_timestamp(posts["created_at"].cast(pa.timestamp("us", timezone)))
    return pc.if_else(posts["is_date_only"], posts["created_at"].cast(local.type), local)
