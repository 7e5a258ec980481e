"""All posts as one window, in which they need no time: `detect --whole`, and `whole=True` in Python."""

import logging
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Self
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.config.options import Options
from hottopic.importing.options import ReadOptions
from hottopic.link.stories import StoryLinker
from hottopic.meaning.embedding import Embed
from hottopic.pipeline.memory import AnalysedDay, add_stories, analyse_window
from hottopic.pipeline.stages import check_options
from hottopic.posts import assign_days, sort_posts

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StandIn:
    """The reader dates every post. For those with no time today stands in, unless the user chose a day."""

    reading: ReadOptions  # the user's, with a day
    day: date | None  # None if the user chose it, so that it is the posts' real day

    @classmethod
    def choose(cls, reading: ReadOptions, timezone: str) -> Self:
        today = datetime.now(ZoneInfo(timezone)).date()
        return cls(reading, None) if reading.day else cls(replace(reading, day=today), today)


def analyse_whole(
    posts: pa.Table, timezone: str, options: Options, stand_in_day: date | None, embed: Embed | None = None
) -> list[AnalysedDay]:
    """Rank the topics of all posts as one window, with no history. With no posts, there is no window."""
    if not len(posts):
        return []
    check_options(len(posts), options)
    logger.debug("Analysing %s posts", f"{len(posts):,}")
    posts = sort_posts(posts)
    days = assign_days(posts, timezone)
    days = _blank_stand_ins(posts, days, stand_in_day) if stand_in_day else days
    first = pc.min(days).as_py()
    ranking = add_stories(analyse_window(posts, [], options, embed), StoryLinker(), first)
    return [AnalysedDay(first, posts, ranking, 0, days)]


def _blank_stand_ins(posts: pa.Table, days: pa.ChunkedArray, stand_in_day: date) -> pa.ChunkedArray:
    """Give undated posts no day, unless the others reach that far too, so that the date may be real."""
    blanked = pc.if_else(pc.and_(posts["is_date_only"], pc.equal(days, stand_in_day)), None, days)
    last = pc.max(blanked).as_py()
    return blanked if last and (stand_in_day - last).days > 1 else days
