"""A task for each stage of a day's analysis."""

import time
from datetime import date

import numpy as np
from prefect.states import Completed, State
from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.pipeline.stage import Stage
from hottopic.pipeline.stages import STAGES
from hottopic.pipeline.stored import StoredDay
from hottopic.preprocess.terms import Terms
from hottopic.rank.ranking import Ranking
from hottopic.report.wording import count
from hottopic.store.collections import find_collection
from hottopic.store.database import transaction
from hottopic.tasks.policy import cached, retried_task


@retried_task
def run_stage(stage: str, collection: str, day: date, options: Options, is_backfill: bool) -> State[None]:
    start, wanted = time.perf_counter(), find_stage(stage)
    with transaction() as connection:
        stored = StoredDay(connection, find_collection(connection, collection), day, options, is_backfill)
        if not stored.run_through(wanted):
            return cached()
        made = count_product(stored.work[wanted.product])
    seconds = time.perf_counter() - start
    return Completed(message=f"{made} from {count(stored.versions.posts, 'post')}, in {seconds:.2f} s")


def find_stage(name: str) -> Stage:
    """Not part of the task, which is pickled for a worker with copies of the data that it names."""
    return next(stage for stage in STAGES if stage.name == name)


def count_product(product: object) -> str:
    match product:
        case Terms():
            return count(len(product.vocabulary), "term")
        case csr_array():
            return count(int(np.count_nonzero(np.diff(product.indptr))), "vector")
        case Clustering():
            return count(len(np.unique(product.labels[product.labels >= 0])), "cluster")
        case Ranking():
            hot = product.topics["is_hot"].combine_chunks().true_count
            return f"{count(len(product.topics), 'topic')} ({hot:,} hot)"
    return "its product"


# The same task under each stage's name, which is what the Prefect UI shows.
STAGE_TASKS = {
    stage.name: run_stage.with_options(name=stage.name, task_run_name="{stage} {day}") for stage in STAGES
}
