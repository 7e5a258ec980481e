"""Building a period's report from its days' stored rankings."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection

from hottopic.link.status import CHANGE
from hottopic.report.content import TOP
from hottopic.report.coverage import CoverageReader
from hottopic.report.listing import build, source_title
from hottopic.report.notices import describe_coverage
from hottopic.report.periods.content import MAX_STORIES, FadedStory, Period, PeriodReport, PeriodStory
from hottopic.report.splits import split_period
from hottopic.report.wording import short_date
from hottopic.store.collections import Collection
from hottopic.store.queries.clauses import AnyRow
from hottopic.store.queries.days import list_ranked_days
from hottopic.store.queries.stories import list_story_days, rank_stories, read_stories
from hottopic.store.queries.topics import read_quotable_posts

NOTICED_SHARE = 0.1  # of a story's posts on its peak day
MAX_DAYS_NAMED = 5  # in notices


def load_period(
    connection: Connection,
    collection: Collection,
    period: Period,
    limit: int | None = None,
    coverage: CoverageReader | None = None,
) -> PeriodReport | None:
    """Return the period's report, or None if none of its days is ranked.

    Stories are ranked by their heat, summed over all their days. Posts alone would put everyday chatter and
    heavily reposted posts ahead of the news.

    Parameters
    ----------
    connection : a snapshot, so that all the parts agree.
    collection : whose period it is.
    period : its first and last day.
    limit : how many stories. By default those that were hot on some day, up to MAX_STORIES.
    coverage : the snapshot's reader, if it has been used already.
    """
    ranked = {row.day: row for row in list_ranked_days(connection, collection, *period) if row.posts}
    if not ranked:
        return None
    posts = sum(row.posts for row in ranked.values())
    days_before = [row.posts for row in list_ranked_days(connection, collection, *period.previous)]
    posts_before = sum(days_before) or None

    leading = rank_stories(connection, collection, *period, limit or MAX_STORIES, only_hot=not limit)
    led_before = rank_stories(connection, collection, *period.previous, TOP, only_hot=True)
    story_ids = {row.story_id for row in (*leading, *led_before)}
    stories = read_stories(connection, story_ids)
    now: dict[int, list[AnyRow]] = defaultdict(list)
    before: dict[int, list[AnyRow]] = defaultdict(list)
    for topic in list_story_days(connection, story_ids, period.previous.first, period.last):
        (now if topic.day >= period.first else before)[topic.story_id].append(topic)
    peaks = {story_id: max(topics, key=lambda topic: topic.posts) for story_id, topics in now.items()}
    quoted = read_quotable_posts(connection, (peak.title_post for peak in peaks.values()))
    days = period.days
    splits, comparisons = split_period(connection, collection, *period)

    def describe(rank: int, totals: AnyRow) -> PeriodStory:
        story_id = totals.story_id
        earlier, topics, peak = before[story_id], now[story_id], peaks[story_id]
        began = _find_beginning([*earlier, *topics], peak, stories[story_id].first_day)
        previous_posts = sum(topic.posts for topic in earlier)
        by_day = {topic.day: topic.posts for topic in topics}
        share, previous_share = totals.posts / posts, previous_posts / posts_before if posts_before else None
        figures = {
            "rank": rank,
            "name": stories[story_id].name,
            "is_hot": totals.hot_days > 0,
            "share": share,
            "splits": splits[story_id],
            "engagement": None if totals.engagement is None else int(totals.engagement),
            "began": began,
            "peak_day": peak.day,
            "peak_posts": peak.posts,
            "posts_by_day": [by_day.get(day, 0) if day in ranked else None for day in days],
            "status": _judge_change(share, previous_share, is_new=began >= period.first),
            "previous_posts": previous_posts if posts_before else None,
            "previous_share": previous_share,
        }
        return build(PeriodStory, source_title(peak._asdict(), quoted) | totals._asdict() | figures)

    def has_faded(earlier: AnyRow) -> bool:
        """Being unlisted is not enough: a short list also leaves out stories that have grown."""
        share = sum(topic.posts for topic in now[earlier.story_id]) / posts
        return earlier.story_id not in listed and share <= earlier.posts / sum(days_before) / CHANGE

    listed = {row.story_id for row in leading}
    coverage = coverage or CoverageReader(connection, collection)
    notices = _list_notices(coverage, period, ranked, any(row.hot_days for row in leading))
    if posts_before and len(days_before) < len(days):
        notices.append(
            f"The period before has a ranking for only {len(days_before):,} of its {len(days):,} days."
        )
    today = collection.today()
    return PeriodReport(
        collection=collection.name,
        timezone=collection.timezone,
        first_day=period.first,
        last_day=period.last,
        is_in_progress=period.last >= today,
        posts=posts,
        previous_posts=posts_before,
        hot_stories=leading[0].hot_stories if leading else 0,
        days=days,
        posts_by_day=[ranked[day].posts if day in ranked else None for day in days],
        notices=notices,
        stories=[describe(rank, totals) for rank, totals in enumerate(leading, 1)],
        comparisons=comparisons,
        faded=[
            FadedStory(
                row.story_id,
                stories[row.story_id].name,
                previous_rank=rank,
                previous_posts=row.posts,
                posts=sum(topic.posts for topic in now[row.story_id]),
            )
            for rank, row in enumerate(led_before, 1)
            if has_faded(row)
        ],
    )


def _find_beginning(topics: Sequence[AnyRow], peak: AnyRow, first_day: date) -> date:
    """Return the day on which the story first mattered, given its topics in this period and the one before.

    A scoop is often linked to a few earlier posts about the same people, and those are not its beginning.
    """
    new_days = [topic.day for topic in topics if topic.status == "new" and topic.day <= peak.day]
    if not new_days:
        return first_day
    noticed = (topic.day for topic in topics if topic.is_hot or topic.posts >= NOTICED_SHARE * peak.posts)
    return min(day for day in noticed if day >= new_days[-1])


def _judge_change(share: float, previous_share: float | None, is_new: bool) -> str | None:
    if previous_share is None:
        return None
    if is_new or not previous_share:
        return "new" if is_new else "returning"
    if share >= previous_share * CHANGE:
        return "rising"
    return "fading" if share <= previous_share / CHANGE else "steady"


def _list_notices(
    coverage: CoverageReader, period: Period, ranked: dict[date, AnyRow], is_any_hot: bool
) -> list[str]:
    today = coverage.collection.today()
    notices = (
        ["This period is still in progress, so its ranking will change."] if period.last >= today else []
    )
    if missing := [day for day in period.days if day < today and day not in ranked]:
        is_few = len(missing) <= MAX_DAYS_NAMED
        which = ", ".join(map(short_date, missing)) if is_few else f"{len(missing):,} of these days"
        notices.append(f"There is no ranking for {which}.")
    partial = {
        day: " ".join(sentences)
        for day, missed in coverage.read({day: row.posts for day, row in ranked.items()}).items()
        if (sentences := describe_coverage(missed))
    }
    if len(partial) > MAX_DAYS_NAMED:
        notices.append(f"Posts are missing from {len(partial):,} days; each day's report says which.")
    else:
        notices += [f"{short_date(day)}: {sentences}" for day, sentences in partial.items()]
    return notices if is_any_hot else [*notices, "Nothing stands out."]
