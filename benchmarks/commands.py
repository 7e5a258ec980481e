"""Every command and the Python API on each file, as whole processes with the servers up.

    python -m benchmarks.commands POSTS.jsonl ...

The last column is the time over that of TF-IDF and mini-batch k-means on the same file, in memory.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.process_cost import measure_process
from benchmarks.scratch import enter_home, start_prefect, use_database
from hottopic.store.database import query, transaction

HOTTOPIC = [str(Path(sys.executable).with_name("hottopic"))]
API = "import sys, hottopic, pandas; hottopic.detect(pandas.read_json(sys.argv[1], lines=True, dtype=False))"


def time_commands(path: str, home: Path) -> None:
    kmeans = [sys.executable, "-m", "benchmarks.rivals.kmeans", path, "--assignments", str(home / "out.csv")]
    baseline = measure_process(kmeans)
    print(f"\n{Path(path).name}\n| k-means | {baseline.seconds:.2f} s | {baseline.peak_mb:,.0f} MB | 1 |")

    def time(name: str, *command: str) -> None:
        cost = measure_process(list(command))
        ratio = cost.seconds / baseline.seconds
        print(f"| {name} | {cost.seconds:.2f} s | {cost.peak_mb:,.0f} MB | {ratio:.2f} |", flush=True)

    time("Python API, with pandas' reading", sys.executable, "-c", API, path)
    time("inspect", *HOTTOPIC, "inspect", path)
    time("detect", *HOTTOPIC, "detect", path, "--assignments", str(home / "out.csv"))
    time("run", *HOTTOPIC, "run", path)
    with transaction() as connection:
        for step, seconds in query(connection, "select step, sum(seconds) from steps group by 1 order by 2"):
            print(f"| its {step} step | {seconds:.2f} s | | {seconds / baseline.seconds:.2f} |")
        top = query(connection, "select story_id, keywords[1] from hot_topics where rank = 1 limit 1").one()
    time("run again", *HOTTOPIC, "run", path)
    for command in (["top"], ["status"], ["report"], ["search", top[1]], ["show", str(top[0])]):
        time(command[0], *HOTTOPIC, *command)
    time("sql --csv, all assignments", *HOTTOPIC, "sql", "select * from topic_posts", "--csv")
    time("db backup", *HOTTOPIC, "db", "backup", str(home / "backup"))
    time("backfill, new granularity", *HOTTOPIC, "backfill", "--granularity", "1.5")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=lambda name: str(Path(name).resolve()))
    files = parser.parse_args().files
    home = enter_home()
    start_prefect()
    for name, command in {
        "import typer": [sys.executable, "-c", "import typer"],
        "--help": [*HOTTOPIC, "--help"],
    }.items():
        print(f"{name}: {min(measure_process(command).seconds for _ in range(5)):.3f} s")
    for number, path in enumerate(files):
        use_database(f"file_{number}")
        time_commands(path, home)


if __name__ == "__main__":
    main()
