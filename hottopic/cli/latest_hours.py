"""`hottopic top --last`: the latest hours, ranked in memory against the stored history."""

import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.cli.progress import show_progress
from hottopic.cli.terminal import print_json, print_ranking
from hottopic.config.choices import Choices
from hottopic.config.day_counts import HISTORY_DAYS
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.kept_columns import read_field
from hottopic.pipeline.collections import settle_collection
from hottopic.pipeline.corrected_window import correct_window
from hottopic.pipeline.memory import AnalysedDay, analyse_window
from hottopic.pipeline.results import tabulate_topics
from hottopic.report.content import TOP
from hottopic.report.splits import describe_limit, find_values
from hottopic.report.wording import count, short_date
from hottopic.sources import build_valid_sources
from hottopic.sources.visit import open_visit
from hottopic.store.analyses.latest import find_latest_day
from hottopic.store.analyses.spans import find_last_time, load_days_before, load_span
from hottopic.store.collections import Collection, find_collection
from hottopic.store.crawls.local_days import find_day
from hottopic.store.crawls.progress import list_unread
from hottopic.store.database import snapshot


def print_latest_hours(
    name: str,
    length: timedelta,
    limit: int | None,
    as_json: bool,
    method: str | None,
    only: str | None = None,
) -> None:
    """Print the topics of the last `length` of time, or of as much up to the latest post if that has none."""
    settings, now = load_settings(), datetime.now(UTC)
    with snapshot() as connection:
        collection = find_collection(connection, name)
        options = settle_collection(collection, Choices(method=method), settings).options
        posts, end = _load_latest(connection, collection, length, now)
        first_day = find_day(collection, end - length)
        split_by, limit_notices = settings.find_split(name, collection.split_by), []
        if only is not None:
            field, values = find_values(connection, collection, only, first_day, find_day(collection, end))
            posts = posts.filter(pc.is_in(read_field(posts["fields"], field), pa.array(values)))
            split_by = [each for each in split_by if each != field]
            limit_notices.append(describe_limit(field, values))
        history = load_days_before(connection, collection, first_day, HISTORY_DAYS)
        unread = list_unread(connection, collection, find_day(collection, end))
    quick = replace(options, embeddings=None)  # a sentence model would take many seconds
    with show_progress():
        work = analyse_window(posts, history, quick)
        with snapshot() as connection:
            ranking = correct_window(connection, collection, find_day(collection, end), work, quick)
        day = AnalysedDay(first_day, posts, ranking, 0)
        topics = tabulate_topics([day], collection.timezone, limit or TOP, split_by).to_pylist()
        _withhold_quotes(name, day, topics)

    def clock(at: datetime) -> str:
        local = at.astimezone(ZoneInfo(collection.timezone))
        return f"{short_date(local)} {local:%Y %H:%M}"

    notices = limit_notices + [
        f"Posts from {each.source} since {clock(each.read_until)} are not all in yet." for each in unread
    ]
    if end != now:
        notices.insert(
            0, f"There are no posts that recent. These are the hours up to the latest, at {clock(end)}."
        )
    if as_json:
        print_json(topics)
        for notice in notices:
            print(notice, file=sys.stderr)
    else:
        heading = f"{clock(end - length)} to {clock(end)}: {count(len(posts), 'post')}"
        print_ranking(heading, [topic for topic in topics if limit or topic["is_hot"]], notices)


def _load_latest(
    connection: Connection, collection: Collection, length: timedelta, now: datetime
) -> tuple[pa.Table, datetime]:
    """Return the posts of the window, and when it ends."""
    if len(posts := load_span(connection, collection, now - length, now)):
        return posts, now
    day = find_latest_day(connection, collection, collection.today())
    if day is None or (end := find_last_time(connection, collection, day)) is None:
        raise HottopicError(
            f"{collection.name!r} has no latest posts with a time of day. For a whole day, drop --last."
        )
    return load_span(connection, collection, end - length, end), end


def _withhold_quotes(collection: str, day: AnalysedDay, topics: list[dict[str, Any]]) -> None:
    """Take out the titles and examples that their platform, when asked, does not clear for quoting."""
    checking = {
        source.lookup_url: (name, source)
        for name, source in build_valid_sources(collection).items()
        if source.checks_quotes
    }
    quotes = day.ranking.topics.select(["title_post", "examples"]).slice(0, len(topics)).to_pylist()
    rows = {
        row for quoted in quotes for row in (quoted["title_post"], *quoted["examples"]) if row is not None
    }
    ids = {row: day.posts["id"][row].as_py() for row in rows}
    barred: set[str] = set()
    for name, source in checking.values():
        with open_visit(collection, name, work="spot checks") as visit:
            barred |= source.find_unquotable(visit, list(ids.values()))
    for topic, quoted in zip(topics, quotes, strict=True):
        examples = zip(topic["examples"], quoted["examples"], strict=True)
        topic["examples"] = [text for text, row in examples if ids[row] not in barred]
        if ids.get(quoted["title_post"]) in barred:
            topic |= {"title": topic["name"], "is_quote": False, "title_author": None}
