"""Time `hottopic detect --embeddings` against BERTopic on the same model, each as a whole process.

    python -m benchmarks.meaning_speed POSTS.jsonl [--model NAME] [--bertopic-python PYTHON]

A short run of each comes first, so that neither pays for downloading the model or compiling its code.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.meaning import ENGLISH_MODEL
from benchmarks.process_cost import measure_process

WARM_UP_POSTS = 300


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("posts", type=Path, help="JSON Lines of one day, with id, created_at and text")
    parser.add_argument("--prefix", type=int, default=50_000, metavar="POSTS")
    parser.add_argument("--model", default=ENGLISH_MODEL)
    parser.add_argument("--bertopic-python", default=sys.executable, help="a Python that has BERTopic")
    parser.add_argument("--without-bertopic", action="store_true")
    arguments = parser.parse_args()
    detect = [sys.executable, "-m", "hottopic", "detect", "--embeddings"]
    commands = {"hottopic with the model": [*detect, arguments.model], "hottopic": [*detect, "none"]}
    if not arguments.without_bertopic:
        bertopic = [arguments.bertopic_python, "-m", "benchmarks.rivals.bertopic"]
        commands["BERTopic"] = [*bertopic, "--model", arguments.model]

    posts = pd.read_json(arguments.posts, lines=True, dtype=False, nrows=arguments.prefix)
    posts = posts.filter(["id", "created_at", "text", "author"])
    with TemporaryDirectory() as folder:
        source, result = Path(folder, "posts.jsonl"), Path(folder, "assignments.csv")
        for given in (posts.head(WARM_UP_POSTS), posts):
            given.to_json(source, orient="records", lines=True, force_ascii=False, date_format="iso")
            costs = {
                name: measure_process([*command, str(source), "--assignments", str(result)])
                for name, command in commands.items()
            }
    table = pd.DataFrame(costs.values(), index=list(costs))
    print(f"{len(posts):,} posts, {arguments.model}")
    print(table.assign(time_ratio=table["seconds"] / table["seconds"].iloc[0]).round(2).to_string())


if __name__ == "__main__":
    main()
