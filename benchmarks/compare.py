"""Run hottopic and its rivals on a folder of labelled suites, each as a whole process that sees no label.

    python -m benchmarks.compare FOLDER [--suites NAME ...] [--contenders NAME ...] [--part held-out]

benchmarks/suites.py defines the figures. time_ratio is a contender's time per post over that of the first
one named.
"""

import json
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import pandas as pd

from benchmarks.process_cost import measure_process
from benchmarks.suites import (
    Part,
    choose_days,
    find_suites,
    hide_answers,
    keep_meaningful,
    read_suite,
    score_suite,
)

CONTENDERS = ["hottopic", "kmeans", "bertopic", "bertopic-tuned"]


def parse_arguments() -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suites", nargs="+", metavar="NAME", help="default: all in the folder")
    parser.add_argument("--contenders", nargs="+", choices=CONTENDERS, default=CONTENDERS[:2])
    parser.add_argument("--part", choices=get_args(Part), default="all", help="the days to score")
    parser.add_argument("--prefix", type=int, metavar="POSTS", help="take only each suite's first posts")
    parser.add_argument("--bertopic-python", default=sys.executable, help="a Python that has BERTopic")
    parser.add_argument("--bertopic-cache", type=Path, help="reuse embeddings; its times then mean nothing")
    parser.add_argument("--json", action="store_true", help="print each result at once, as a line of JSON")
    arguments = parser.parse_args()
    found = find_suites(arguments.folder)
    if not found or not set(arguments.suites or ()) <= set(found):
        parser.error(f"the suites in {arguments.folder} are: {', '.join(found) or 'none'}")
    arguments.suites = {name: found[name] for name in arguments.suites or found}
    return arguments


def make_command(contender: str, arguments: Namespace) -> list[str]:
    bertopic = [arguments.bertopic_python, "-m", "benchmarks.rivals.bertopic"]
    if arguments.bertopic_cache:
        bertopic += ["--cache", str(arguments.bertopic_cache.resolve())]
    return {
        "hottopic": [str(Path(sys.executable).with_name("hottopic")), "detect"],
        "kmeans": [sys.executable, "-m", "benchmarks.rivals.kmeans"],
        "bertopic": bertopic,
        "bertopic-tuned": [*bertopic, "--tuned"],
    }[contender]


def compare_on(suite: str, arguments: Namespace) -> Iterator[dict[str, object]]:
    posts = read_suite(arguments.suites[suite], arguments.prefix)
    scored = posts[posts["day"].isin(choose_days(posts, arguments.part))]
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "posts.jsonl"), Path(folder, "assignments.csv")
        times = []
        for contender in arguments.contenders:
            print(f"{suite}: {contender}", file=sys.stderr)
            # The rivals take each day by itself, so the days that are not scored would only cost them time.
            given = posts if contender == "hottopic" else scored
            hide_answers(given).to_json(
                source, orient="records", lines=True, force_ascii=False, date_format="iso"
            )
            cost = measure_process(
                [*make_command(contender, arguments), str(source), "--assignments", str(result)]
            )
            times.append(cost.seconds / len(given))
            found = pd.read_csv(result, dtype={"id": str}).filter(["id", "rank", "side"])
            result.unlink()
            scores = score_suite(scored.merge(found, on="id", how="left", validate="1:1"))
            yield {
                "suite": suite,
                "posts": len(given),
                "contender": contender,
                **{name: round(score, 3) for name, score in keep_meaningful(suite, scores).items()},
                "seconds": round(cost.seconds, 1),
                "peak_mb": round(cost.peak_mb),
                "time_ratio": round(times[-1] / times[0], 2),
            }


def main() -> None:
    arguments = parse_arguments()
    results = (result for suite in arguments.suites for result in compare_on(suite, arguments))
    if arguments.json:
        for result in results:
            print(json.dumps(result), flush=True)
    else:
        print(pd.DataFrame(results).to_string(index=False, na_rep=""))


if __name__ == "__main__":
    main()
