"""Whole runs against their targets: each is a ratio of two medians, measured in turns.

    python -m benchmarks.runs POSTS.jsonl [--rows demo idle] [--repeats 3]

POSTS is one large day. Every command is a process of its own that finds the servers down. The large day and
the archive go into a new home each time. The archive is the first posts, as one author's, four to a day.
"""

import compileall
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

import orjson

from benchmarks.process_cost import ROOT, Cost, measure_process
from benchmarks.scratch import enter_home

DEMO = ROOT / "examples" / "week.csv"
ARCHIVE_DAYS, ARCHIVE_POSTS_A_DAY = 400, 4
NEW_SHARE = 0.04  # of the day's posts, in the hourly run: 20,000 of 500,000


class Row(NamedTuple):
    work: str
    against: str
    target: float


ROWS = {
    "detect": Row("detect the large day", "k-means on the large day", 1 / 3),
    "run": Row("run the large day", "k-means on the large day", 0.75),
    "run-archive": Row("run the archive", "k-means on the large day", 1),
    "detect-archive": Row("detect the archive", "detect the large day", 0.2),
    "demo": Row("run the demo", "detect the demo", 3),
    "idle": Row("run with nothing new", "top", 2),
    "hourly": Row("run the latest hour", "run the earlier hours", 0.5),
}


class Bench:
    """Times the `wanted` pieces of work, and keeps their costs by name."""

    def __init__(self, posts: Path, baseline: list[str], wanted: set[str]) -> None:
        self.posts, self.baseline, self.wanted = posts, baseline, wanted
        self.costs: dict[str, list[Cost]] = defaultdict(list)
        self.home = enter_home()
        lines = posts.read_bytes().splitlines(keepends=True)
        cut = round(len(lines) * (1 - NEW_SHARE))
        self.earlier = self.write("earlier.jsonl", lines[:cut])
        self.latest = self.write("latest.jsonl", lines[cut:])
        self.archive = self.write("archive.jsonl", make_archive(lines))
        # As after an installation and a first use: the bytecode and Numba's code are compiled.
        for folder in ("hottopic", "flows", "tasks", "migrations"):
            compileall.compile_dir(ROOT / folder, quiet=1)
        measure_process(hottopic("run", DEMO))

    def write(self, name: str, lines: list[bytes]) -> Path:
        (self.home / name).write_bytes(b"".join(lines))
        return self.home / name

    def time(self, name: str, command: list[str]) -> None:
        if name in self.wanted:
            self.costs[name].append(measure_process(command))

    def time_each_once(self, turn: int) -> None:
        assignments = ["--assignments", str(self.home / "assignments.csv")]
        self.time("k-means on the large day", [*self.baseline, str(self.posts), *assignments])
        for name, path in {"the large day": self.posts, "the archive": self.archive}.items():
            self.time(f"detect {name}", hottopic("detect", path, *assignments))
            with new_home():
                self.time(f"run {name}", hottopic("run", path))
        self.time("detect the demo", hottopic("detect", DEMO))
        self.time("run the demo", hottopic("run", DEMO, "--collection", f"demo-{turn}"))
        self.time("run with nothing new", hottopic("run"))
        self.time("top", hottopic("top"))
        with new_home():
            self.time("run the earlier hours", hottopic("run", self.earlier))
            self.time("run the latest hour", hottopic("run", self.latest))

    def find_median(self, name: str) -> Cost:
        return Cost(*map(median, zip(*self.costs[name], strict=True)))


def hottopic(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "hottopic", *map(str, arguments)]


def make_archive(lines: list[bytes]) -> list[bytes]:
    start, step = datetime(2022, 1, 1, 3, tzinfo=UTC), timedelta(1) / ARCHIVE_POSTS_A_DAY
    return [
        orjson.dumps(orjson.loads(line) | {"created_at": start + number * step, "author": "owner"}) + b"\n"
        for number, line in enumerate(lines[: ARCHIVE_DAYS * ARCHIVE_POSTS_A_DAY])
    ]


@contextmanager
def new_home() -> Iterator[None]:
    usual, home = os.environ["HOTTOPIC_HOME"], Path(tempfile.mkdtemp())
    home.chmod(0o711)  # for PostgreSQL's user
    os.environ["HOTTOPIC_HOME"] = str(home)
    try:
        yield
    finally:
        os.environ["HOTTOPIC_HOME"] = usual
        shutil.rmtree(home)


def print_table(bench: Bench, rows: list[Row]) -> None:
    print("| work | seconds | GB | against | seconds | ratio | target | ratio of processor times |")
    print("| --- | ---: | ---: | --- | ---: | ---: | ---: | ---: |")
    for row in rows:
        work, against = bench.find_median(row.work), bench.find_median(row.against)
        print(
            f"| {row.work} | {work.seconds:.2f} | {work.peak_mb / 1000:.1f} "
            f"| {row.against} | {against.seconds:.2f} | {work.seconds / against.seconds:.2f} "
            f"| {row.target:.2f} | {work.processor_seconds / against.processor_seconds:.2f} |"
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=lambda name: Path(name).resolve())
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--baseline", type=Path, help="a script to run in place of benchmarks.rivals.kmeans")
    arguments = parser.parse_args()
    rows = [ROWS[name] for name in arguments.rows]
    script = [str(arguments.baseline.resolve())] if arguments.baseline else ["-m", "benchmarks.rivals.kmeans"]
    wanted = {name for row in rows for name in (row.work, row.against)}
    bench = Bench(arguments.posts, [sys.executable, *script], wanted)
    for turn in range(arguments.repeats):
        bench.time_each_once(turn)
    print_table(bench, rows)


if __name__ == "__main__":
    main()
