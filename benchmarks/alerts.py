"""How well alerts catch breaking stories, and what a check costs.

    python -m benchmarks.alerts FOLDER [--suites NAME ...]
    python -m benchmarks.alerts FOLDER --time

A labelled story breaks when it first has 20 posts within an hour. A suite's first two days are not scored.

    caught   the share of the breaking stories with an alert, mostly of their posts, within 30 minutes
    delay    the median minutes from the break to such an alert; negative if the alert came first
    right    the share of the alerts that are mostly of one story, which needs every story to be labelled
    again    the share of the alerts whose story had one in the six hours before

With --time, large-day is stored on three days running, and the last is checked at every third hour.
"""

import statistics
import time
from argparse import ArgumentParser
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.scratch import enter_home, use_database
from benchmarks.suites import find_suites, import_posts, read_suite
from hottopic.alerts.replay import replay_alerts
from hottopic.alerts.stored import raise_alerts
from hottopic.config.alerts import AlertSettings
from hottopic.config.options import Options
from hottopic.config.settings import load_settings
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.posts import Batch
from hottopic.store.collections import create_collection
from hottopic.store.database import query, transaction
from hottopic.store.posts.saving import save_batch

SUITES = ["events-en-noisy", "congress-fortnight", "keyword-week", "brand-week"]
BREAKING_POSTS = 20


def score_replay(suite: pd.DataFrame) -> str:
    posts = import_posts(suite)
    suite = suite.set_index("id").assign(time=lambda rows: pd.to_datetime(rows["created_at"], utc=True))
    rows = []
    for alert in replay_alerts(posts, "UTC", Options(), AlertSettings(), timedelta(minutes=15)):
        stories = suite["story"][posts["id"].take(alert.post_keys).to_pylist()]
        shares = stories.value_counts() / len(stories)
        if not alert.held:
            rows.append((alert.at, next(iter(shares.index[shares > 0.5]), None)))
    alerts = pd.DataFrame(rows, columns=["at", "story"])

    start = suite["time"].min().floor("D") + timedelta(2)
    labelled = suite.dropna(subset="story").sort_values("time")
    is_dense = labelled.groupby("story")["time"].diff(BREAKING_POSTS - 1) <= timedelta(hours=1)
    breaks = labelled[is_dense].groupby("story")["time"].min().loc[lambda times: times >= start]
    delays = (alerts.groupby("story")["at"].min().reindex(breaks.index) - breaks) / timedelta(minutes=1)
    again = (alerts.groupby("story")["at"].diff() < timedelta(hours=6)).sum()
    days = (suite["time"].max() - start) / timedelta(1)
    return (
        f"{(delays <= 30).sum()} of {len(breaks)} | {delays.median():.0f} | "
        f"{alerts['story'].notna().mean():.2f} | {again / len(alerts):.3f} | {len(alerts) / days:.1f}"
    )


def time_checks(posts: pa.Table) -> None:
    enter_home()
    use_database("alerts")
    first_day = pc.min(posts["created_at"]).as_py().date()
    with transaction() as connection:
        collection = create_collection(connection, "default")
    for days in range(3):
        ids = pc.binary_join_element_wise(posts["id"], str(days), "-")
        moved = posts.set_column(posts.column_names.index("id"), "id", ids)
        moved = moved.set_column(
            posts.column_names.index("created_at"), "created_at", pc.add(posts["created_at"], timedelta(days))
        )
        with transaction() as connection:
            save_batch(connection, collection, Batch(moved))
            query(connection, "analyze stored_posts")
            if days < 2:
                StoredDay(connection, collection, first_day + timedelta(days), Options(), False).run_through(
                    STAGES[0]
                )
    seconds = []
    for hour in range(3, 25, 3):
        now = datetime.combine(first_day, datetime.min.time(), UTC) + timedelta(2, hours=hour)
        start = time.perf_counter()
        with transaction() as connection:
            raised = raise_alerts(connection, collection, load_settings(), now)
        seconds.append(time.perf_counter() - start)
        print(f"{now:%H:%M}: {seconds[-1]:.1f} s, {len(raised)} alerts", flush=True)
    print(
        f"{len(posts):,} posts a day: median {statistics.median(seconds):.1f} s, at most {max(seconds):.1f} s"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suites", nargs="+", default=SUITES)
    parser.add_argument("--time", action="store_true")
    arguments = parser.parse_args()
    paths = find_suites(arguments.folder)
    if arguments.time:
        time_checks(import_posts(read_suite(paths["large-day"])))
        return
    print("| suite | caught | delay | right | again | a day |")
    for name in arguments.suites:
        print(f"| {name} | {score_replay(read_suite(paths[name]))} |", flush=True)


if __name__ == "__main__":
    main()
