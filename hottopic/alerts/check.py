"""One check of the latest hours. A crawl and a replay both call `find_alerts`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.alerts import constants
from hottopic.alerts.alert import Alert
from hottopic.alerts.describing import describe_surge
from hottopic.alerts.repeats import deserves_update, is_same_story
from hottopic.alerts.surges import Surges, SurgeTerms
from hottopic.cluster import find_method
from hottopic.config.alerts import AlertSettings
from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.matrices.groups import count_members
from hottopic.pipeline.stage import Work
from hottopic.pipeline.stages import STAGES, run_stages
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import TermCounts, Terms
from hottopic.preprocess.whole_words import WholeWords
from hottopic.rank.topics import rank_topics


@dataclass(frozen=True)
class Stream:
    """What a check reads of a collection.

    Attributes
    ----------
    read_posts : returns the posts with a time of day after a first moment and up to a second, sorted, and
        with a column `post_key`.
    history : the term counts of the last days with posts, the oldest first.
    """

    read_posts: Callable[[datetime, datetime], pa.Table]
    history: Sequence[TermCounts]
    timezone: str
    options: Options
    settings: AlertSettings

    @property
    def word_options(self) -> Options:
        """The collection's mutes, with the default method: the others put every post in some topic."""
        preprocess = STAGES[0]
        return Options(**{name: getattr(self.options, name) for name in preprocess.options})

    @property
    def highest_sensitivity(self) -> float:
        return self.settings.sensitivity * (constants.WATCH_SENSITIVITY if self.settings.watch_words else 1)

    @property
    def fewest_speakers(self) -> float:
        return constants.MIN_SPEAKERS / self.highest_sensitivity


def find_alerts(
    stream: Stream, now: datetime, earlier: Sequence[Alert], terms: Terms | None = None
) -> list[Alert]:
    """Return the alerts to raise, the hottest first, given those of the last MEMORY.

    `terms` are those of the posts in the WINDOW up to `now`, if they are known already.
    """
    posts = stream.read_posts(now - constants.WINDOW, now)
    if not may_have_alerts(stream, posts, now):
        return []
    # Most checks find no topic large enough to rank, and most others none that needs a name.
    work = _cluster(stream, posts, terms)
    sizes = count_members(work["clusters"].labels[_find_latest(posts, now)])
    if sizes.max(initial=0) < stream.fewest_speakers:
        return []
    ranking = rank_topics(work.window, work["features"], work["clusters"], work.method.rank_by)
    describe = cache(lambda: describe_ranking(work.window, work["features"], ranking).topics)
    surges = Surges(work.window, ranking.spread("rank", len(posts)) - 1, now)
    count_same_hours = cache(lambda days_ago: _count_same_hours(stream, now, timedelta(days_ago)))

    raised = list(earlier)
    for topic, sensitivity in _list_large_topics(stream, surges, ranking.topics):
        words = surges.weigh_terms(topic)
        lift = surges.measure_lift(words, stream.history)
        if lift < 1 + (constants.MIN_LIFT - 1) / sensitivity:
            continue
        alert = describe_surge(surges, describe(), topic, words, lift)
        common_terms = surges.list_common_terms(words, stream.history)
        if before := [other for other in raised if is_same_story(other, alert, common_terms)]:
            if not deserves_update(before, alert):
                continue
            alert = replace(alert, is_update=True)
        same_hours = map(count_same_hours, range(1, constants.HABIT_DAYS + 1))
        if not all(_is_habit(surges, words, hours) for hours in same_hours):
            raised.append(replace(alert, held=_find_reason_to_hold(stream, now, raised)))
    return raised[len(earlier) :]


def may_have_alerts(stream: Stream, posts: pa.Table, now: datetime) -> bool:
    """Tell whether a window has enough history, and its last hour enough posts for an alert."""
    has_history = len(stream.history) >= constants.MIN_BASELINE_DAYS
    return has_history and _find_latest(posts, now).sum() >= stream.fewest_speakers


def _find_latest(posts: pa.Table, now: datetime) -> NDArray[np.bool_]:
    is_latest: NDArray[np.bool_] = pc.greater(posts["created_at"], now - constants.SURGE).to_numpy()
    return is_latest


def _cluster(stream: Stream, posts: pa.Table, terms: Terms | None) -> Work:
    work = Work(posts, lambda: stream.history, find_method(Options.method), {"terms": terms} if terms else {})
    run_stages(work, stream.word_options, until="clusters")
    return work


def _list_large_topics(stream: Stream, surges: Surges, topics: pa.Table) -> Iterator[tuple[int, float]]:
    """Yield the topics that have just become large enough, each with the sensitivity that applies to it."""
    speakers, voices = surges.latest_counts
    min_voices = np.maximum(constants.MIN_VOICES, constants.VOICES_PER_ROOT_POST * np.sqrt(surges.volumes))
    size = np.minimum(speakers / constants.MIN_SPEAKERS, voices / min_voices)  # 1 at the usual threshold
    is_campaign = topics["is_promotion"].to_numpy() | topics["is_template"].to_numpy()
    watch_words = WholeWords(stream.settings.watch_words)
    for topic in np.flatnonzero((size * stream.highest_sensitivity >= 1) & ~is_campaign).tolist():
        texts = surges.window.posts["text"].take(surges.find_latest_posts(topic))
        is_watched = watch_words.occur_in_each(texts).mean() >= constants.WATCHED_SHARE
        sensitivity = stream.highest_sensitivity if is_watched else stream.settings.sensitivity
        # The threshold for being hot ignores the sensitivity, so a raised sensitivity waives it.
        stands_out = topics["is_hot"][topic].as_py() or sensitivity > 1
        # An older story must have grown, or the first check after downtime would announce all it missed.
        before = surges.earlier_voices[topic]
        is_fresh = before * sensitivity < min_voices[topic] or voices[topic] >= constants.MIN_RISE * before
        if size[topic] * sensitivity >= 1 and stands_out and is_fresh:
            yield topic, sensitivity


def _is_habit(surges: Surges, words: SurgeTerms, same_hours: TermCounts) -> bool:
    lift = surges.measure_lift(words, [same_hours], constants.HABIT_SMOOTHING)
    return same_hours.posts > 0 and lift < constants.HABIT_LIFT


def _count_same_hours(stream: Stream, now: datetime, ago: timedelta) -> TermCounts:
    """Count the terms around the same hour of an earlier day, to tell a daily habit from news."""
    # The two differ after the clocks have changed: people follow local time, and bots often do not.
    first, last = sorted(
        (now.astimezone(zone) - ago).astimezone(UTC) for zone in (UTC, ZoneInfo(stream.timezone))
    )
    posts = stream.read_posts(first - constants.SURGE - constants.HABIT_MARGIN, last + constants.HABIT_MARGIN)
    sample = posts.take(np.arange(0, len(posts), len(posts) // constants.HABIT_SAMPLE + 1))
    return extract_terms(sample, stream.word_options).count_posts()


def _find_reason_to_hold(stream: Stream, now: datetime, raised: Sequence[Alert]) -> str | None:
    zone = ZoneInfo(stream.timezone)
    local = now.astimezone(zone)
    if stream.settings.is_quiet(local.time()):
        return "quiet hours"
    today = [alert for alert in raised if not alert.held and alert.at.astimezone(zone).date() == local.date()]
    return "daily cap" if len(today) >= stream.settings.daily_cap else None
