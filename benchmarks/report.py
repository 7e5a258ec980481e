"""Time a day's report against its analysis, in a database of its own.

    python -m benchmarks.report POSTS

Both read from PostgreSQL, as in a run. The analysis is its four steps; the report is its queries, its page
and the indexes. Of a file with several days, the largest is timed.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow.compute as pc

from benchmarks.scratch import enter_home
from hottopic.config.options import Options
from hottopic.connecting import connect
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.pipeline.stored_links import link_days
from hottopic.posts import assign_days
from hottopic.report.publishing import publish_site
from hottopic.store.collections import create_collection
from hottopic.store.database import transaction
from hottopic.store.posts.saving import save_batch
from hottopic.tasks.analyse import run_stage


@contextmanager
def timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[stage] = time.perf_counter() - start


def time_stages(file: Path, home: Path) -> dict[str, float]:
    batch = read_posts([file], ReadOptions())
    [largest] = pc.mode(assign_days(batch.posts, "UTC").cast("int32")).field("mode")
    day = largest.cast("date32").as_py()
    connect(may_create=True)
    with transaction() as connection:
        collection = create_collection(connection, "default")
        save_batch(connection, collection, batch)

    seconds: dict[str, float] = {}
    with timed(seconds, "analysis"):
        run_stage.fn("rank", collection.name, day, Options(), False)
    with timed(seconds, "linking"), transaction() as connection:
        link_days(connection, collection)
    with timed(seconds, "publishing"):
        publish_site(collection.name)
    return seconds


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    file = Path(sys.argv[1]).resolve()
    seconds = time_stages(file, enter_home())
    for stage, spent in seconds.items():
        print(f"{stage:9}{spent:7.2f} s {spent / seconds['analysis']:7.1%} of the analysis")


if __name__ == "__main__":
    main()
