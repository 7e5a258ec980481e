"""The leading stories of a detection, counted and drawn over time."""

import re
from datetime import timedelta
from typing import TYPE_CHECKING

import pandas as pd
from pandas.tseries.frequencies import to_offset

from hottopic.errors import HottopicError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# For posts that span at most so many days, a readable interval.
INTERVALS = ((0.25, "5min"), (3, "h"), (120, "D"), (float("inf"), "W-MON"))
# A row is named by its start. pandas' own weeks, months, quarters and years are anchored on their last days.
STARTS = {"W": "W-MON", "M": "MS", "ME": "MS", "Q": "QS", "QE": "QS", "Y": "YS", "YE": "YS"}


def count_over_time(
    placed: pd.DataFrame, topics: pd.DataFrame, limit: int, every: str | timedelta | None
) -> pd.DataFrame:
    """Return posts by interval (rows) and story (columns). `placed` has each post's `time` and `topic`."""
    if limit < 1:
        raise HottopicError("limit: ask for at least one story.")
    largest_first = topics.sort_values("posts", ascending=False, kind="stable")
    stories = largest_first.groupby("story_id", sort=False).agg(
        name=("name", "first"), posts=("posts", "sum"), was_hot=("is_hot", "any")
    )
    leading = stories.sort_values(["was_hot", "posts"], ascending=False, kind="stable").head(limit)
    story_of_post = placed["topic"].map(topics.set_index("topic")["story_id"])
    is_in_story = pd.DataFrame(
        {story: (story_of_post == story).to_numpy(bool, na_value=False) for story in leading.index},
        index=pd.DatetimeIndex(placed["time"], name="time"),
    )
    days = (placed["time"].max() - placed["time"].min()) / pd.Timedelta(days=1) if len(placed) else 0
    if (placed["time"] == placed["time"].dt.normalize()).all():  # the posts have only dates
        days = max(days, 7)
    every = every or next(interval for longest, interval in INTERVALS if days <= longest)
    try:
        interval = to_offset(_anchor_on_start(every) if isinstance(every, str) else every)
        counts = is_in_story.resample(interval, closed="left", label="left").sum()
    except (TypeError, ValueError, ZeroDivisionError):
        raise HottopicError(f'every: {every!r} is no interval; use one such as "h", "6h" or "D".') from None
    is_shared = leading["name"].duplicated(keep=False)
    names = leading["name"].where(~is_shared, leading["name"] + " (story " + leading.index.astype(str) + ")")
    return counts.set_axis(names.tolist(), axis="columns")


def _anchor_on_start(every: str) -> str:
    return re.sub(r"(?<![\w-])(\d*)([A-Z]+)$", lambda match: match[1] + STARTS.get(match[2], match[2]), every)


def plot_counts(counts: pd.DataFrame, axes: "Axes | None") -> "Axes":
    try:
        from matplotlib import pyplot
    except ImportError:
        raise HottopicError("A plot needs the extra: install hottopic with [plot].") from None
    if counts.empty:
        raise HottopicError("There are no topics to plot.")
    axes = axes or pyplot.subplots(figsize=(10, 5), layout="constrained")[1]
    counts.plot(ax=axes, xlabel="", ylabel="Posts", legend=False, marker="." if len(counts) < 40 else None)
    legend = axes.legend(
        axes.get_lines()[-counts.shape[1] :], counts.columns, loc="upper left", bbox_to_anchor=(1, 1)
    )
    for name in legend.get_texts():
        name.set_parse_math(False)  # or a name with two dollar signs would be read as a formula
    axes.set_ylim(bottom=0)
    return axes
