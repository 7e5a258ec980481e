"""How the time of `hottopic detect` grows from 50,000 posts to 500,000.

    python -m benchmarks.scaling SUITES [--posts N]

SUITES is a folder of suites (see suites.py), from which three days are made:

    mixed      the largest suite, which should be shuffled
    one topic  the same, with half of its posts replaced by ones on the largest labelled event not in Chinese
    Chinese    the suites' Chinese posts

Where there are too few posts, each new one joins the start of a post to the end of another with the same
label, so that they are not mere copies, which the detector would skip.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.process_cost import Cost, measure_process
from benchmarks.suites import find_suites

DAY = pd.Timestamp("2025-03-10", tz="UTC")
GROWTH = 10


def read_suites(folder: Path) -> pd.DataFrame:
    suites = {name: pd.read_json(path, lines=True, dtype=False) for name, path in find_suites(folder).items()}
    posts = pd.concat(suites, names=["suite"]).reset_index("suite").reset_index(drop=True)
    return posts.assign(
        event=posts["suite"] + " " + posts["label"].astype("string"),
        is_chinese=posts["text"].str.contains("[\u4e00-\u9fff]{4}"),
    )


def multiply(posts: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """Return `count` posts: the first of these, or new ones spliced from them."""
    if len(posts) >= count:
        return posts.head(count)
    starts = posts.sample(count, replace=True, random_state=random, ignore_index=True)
    ends = starts.groupby("event", dropna=False)["text"].transform(lambda texts: random.permutation(texts))
    texts = []
    for start, end, share in zip(starts["text"], ends, random.random(count), strict=True):
        first, second = (text.split(" ") if text.isascii() else list(text) for text in (start, end))
        joint = " " if start.isascii() else ""
        ending = (" " if end.isascii() else "").join(second[int(share * len(second)) :])
        texts.append(joint.join([*first[: int(share * len(first))], ending]))
    return starts.assign(text=texts, author=random.integers(count, size=count).astype(str))


def make_days(posts: pd.DataFrame, count: int) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    chinese, others = posts[posts["is_chinese"]], posts[~posts["is_chinese"]]
    mixed = multiply(others[others["suite"] == others["suite"].mode()[0]], count, random)
    topic = multiply(others[others["event"] == others["event"].mode()[0]], count // 2, random)
    days = {"mixed": mixed, "one topic": pd.concat([mixed.head(count - len(topic)), topic])}
    if len(chinese):
        days["Chinese"] = multiply(chinese, count, random)
    return {name: day.sample(frac=1, random_state=random, ignore_index=True) for name, day in days.items()}


def time_detect(posts: pd.DataFrame, path: Path) -> Cost:
    times = pd.to_datetime(posts["created_at"], utc=True)
    day = posts[["text", "author"]].assign(
        id=range(len(posts)), created_at=DAY + (times - times.dt.floor("D"))
    )
    day.to_json(path, orient="records", lines=True, force_ascii=False, date_format="iso")
    return measure_process([str(Path(sys.executable).with_name("hottopic")), "detect", str(path)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--posts", type=int, default=500_000, help="in the larger day")
    arguments = parser.parse_args()
    small, large = arguments.posts // GROWTH, arguments.posts
    days = make_days(read_suites(arguments.suites), large)

    print(f"| day | {small:,} posts | {large:,} posts | times the time | peak memory |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "posts.jsonl")
        time_detect(days["mixed"].head(100), path)  # compiles, if this is the very first run
        for name, posts in days.items():
            before, after = time_detect(posts.head(small), path), time_detect(posts, path)
            figures = f"{before.seconds:.1f} s | {after.seconds:.1f} s | {after.seconds / before.seconds:.1f}"
            print(f"| {name} | {figures} | {after.peak_mb:,.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
