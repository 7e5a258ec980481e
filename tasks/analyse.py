"""The four steps of a day's analysis."""

import logging
import time
from collections.abc import Callable
from datetime import date

import pyarrow as pa
from prefect import Task
from prefect.states import State

from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.topics import rank_topics
from hottopic.store.analyses.steps import StoredDay
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task

logger = logging.getLogger(__name__)


def preprocess(stored: StoredDay) -> pa.Table:
    return stored.save_terms(extract_terms(stored.posts, stored.options))


def vectorize(stored: StoredDay) -> pa.Table:
    stored.method.check(len(stored.posts), stored.options)
    day = stored.load_day()
    return stored.save_vectors(day, stored.method.vectorize(day))


def cluster(stored: StoredDay) -> pa.Table:
    day = stored.load_day()
    return stored.save_clustering(stored.method.cluster(day, stored.load_vectors(day), stored.options))


def rank(stored: StoredDay) -> None:
    day = stored.load_day()
    vectors = stored.load_vectors(day)
    ranking = rank_topics(day, vectors, stored.load_clustering(), stored.method.rank_by)
    stored.save_ranking(describe_ranking(day, vectors, ranking))


STEPS = (preprocess, vectorize, cluster, rank)


def make_task(step: Callable[[StoredDay], pa.Table | None]) -> Task[..., State[None] | None]:
    def run(collection: str, day: date, options: Options, is_backfill: bool = False) -> State[None] | None:
        with transaction() as connection:
            stored = StoredDay(connection, find_collection(connection, collection), day, options, is_backfill)
            # Earlier steps are done already, unless posts have arrived since.
            outdated = [each for each in STEPS[: STEPS.index(step) + 1] if not stored.is_done(each.__name__)]
            for each in outdated:
                logger.debug("%s: %s %s posts", day, each.__name__, f"{stored.versions.posts:,}")
                start = time.perf_counter()
                output = each(stored)
                stored.mark_done(each.__name__, output, time.perf_counter() - start)
            if rank in outdated:
                stored.mark_ranked()
                logger.info("%s: ranked %s posts", day, f"{stored.versions.posts:,}")
        return None if outdated else cached()

    run.__name__ = run.__qualname__ = f"{step.__name__}_day"
    return retried_task(run).with_options(name=step.__name__, task_run_name=f"{step.__name__} {{day}}")


preprocess_day, vectorize_day, cluster_day, rank_day = map(make_task, STEPS)
