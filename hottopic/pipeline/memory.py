"""The runner in memory: all stages on one window, or on day after day with their stories."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import pyarrow as pa

from hottopic.cluster import find_method
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.options import Options
from hottopic.link.stories import StoryLinker
from hottopic.matrices.threads import read_ahead
from hottopic.meaning.embedding import Embed, embed_in_memory
from hottopic.pipeline.stage import Work
from hottopic.pipeline.stages import check_options, run_stages
from hottopic.posts import split_days
from hottopic.preprocess.extract import extract_terms_by_day
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.rank.ranking import Ranking

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class AnalysedDay:
    day: date
    posts: pa.Table
    ranking: Ranking  # its topics have `story_id` and `status` too
    earlier_topics: int  # added to a rank, it numbers a topic across days
    day_of_post: pa.ChunkedArray | None = None  # of a window that spans several, and is dated by its first

    def rank_posts(self) -> pa.Array:
        """Return the rank of each post's own topic, or null."""
        ranks = self.ranking.spread("rank", len(self.posts))
        return pa.array(ranks, mask=ranks == 0)


def analyse_window(
    posts: pa.Table,
    history: Sequence[TermCounts],
    options: Options,
    embed: Embed | None = None,
    terms: Terms | None = None,
) -> Work:
    """Run every stage on posts that are in the order of `sort_posts`.

    `embed` gives the posts' vectors if the options name a model. By default it runs that model.
    `terms` are those of the posts, if they are known already.
    """
    products = {"terms": terms} if terms else {}
    work = Work(posts, lambda: history, find_method(options.method), products, embed or embed_in_memory())
    run_stages(work, options)
    return work


def analyse_days(
    posts: pa.Table, timezone: str, options: Options, embed: Embed | None = None
) -> Iterator[AnalysedDay]:
    """Rank each day's topics and link them into stories, the earliest day first."""
    days = list(split_days(posts, timezone))
    del posts  # the days hold a sorted copy
    check_options(max((len(day_posts) for _, day_posts in days), default=0), options)
    history: dict[date, TermCounts] = {}
    linker, earlier_topics = StoryLinker(), 0
    embed = embed or embed_in_memory()  # one for all days, so that no text is embedded twice
    terms = read_ahead(extract_terms_by_day((day_posts for _, day_posts in days), options))
    for day, day_posts in days:
        logger.debug("%s: analysing %s posts", day, f"{len(day_posts):,}")
        history = {past: counts for past, counts in history.items() if (day - past).days <= HISTORY_DAYS}
        work = analyse_window(day_posts, list(history.values()), options, embed, next(terms))
        history[day] = work.window.term_counts

        ranking = add_stories(work, linker, day)
        yield AnalysedDay(day, day_posts, ranking, earlier_topics)
        earlier_topics += len(ranking.topics)


def add_stories(work: Work, linker: StoryLinker, day: date) -> Ranking:
    """Return the work's ranking with each topic's story and status."""
    topics = work["ranking"].topics
    stories, statuses = linker.link(day, topics, work.window.authors)
    return replace(
        work["ranking"], topics=topics.append_column("story_id", stories).append_column("status", statuses)
    )
