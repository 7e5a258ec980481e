"""Repeat the comparisons of both papers, and rewrite the tables and plots of docs/papers.md.

    python -m benchmarks.papers FOLDER

FOLDER holds the suites events-en, weibo-six and weibo-day.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

import pyarrow as pa

from benchmarks.reproduction import dasfa_fcm, mdpc
from benchmarks.suites import find_suites
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions


def read_labelled(path: Path) -> pa.Table:
    return read_posts([path], ReadOptions(columns={"label": "label"})).posts


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    suites = find_suites(parser.parse_args().folder)
    if missing := {"events-en", "weibo-six", "weibo-day"} - set(suites):
        parser.error(f"the folder lacks {', '.join(sorted(missing))}")
    mdpc.reproduce(read_labelled(suites["events-en"]))
    dasfa_fcm.reproduce(read_labelled(suites["weibo-six"]), read_labelled(suites["weibo-day"]))


if __name__ == "__main__":
    main()
