"""Time the reading of flat and nested formats, against a bare parse of the same file.

    python -m benchmarks.formats [POSTS]

The posts are made up. The bare parse is Arrow's reader for tables, and orjson on each line for the
nested formats; it finds no fields, checks nothing and gives no posts.
"""

import csv
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

import orjson
import pyarrow.csv
import pyarrow.json

from hottopic.importing.files import read_batches
from hottopic.importing.options import ReadOptions

Record = dict[str, Any]

START = datetime(2025, 3, 3, tzinfo=UTC)
WORDS = [f"word{number}" for number in range(5_000)]
NESTED_SHARE = 4  # nested formats get a quarter as many posts


def make_flat(id: int, at: datetime, text: str) -> Record:
    return {
        "id": f"p{id:x}",
        "created_at": at.isoformat(),
        "text": text,
        "author": f"a{id % 9973}",
        "likes": 3,
    }


def make_weibo_row(id: int, at: datetime, text: str) -> Record:
    return {"id": id >> 9, "bid": "", "微博正文": text, "发布时间": f"{at:%Y/%m/%d %H:%M}", "点赞数": "1.2万"}


def make_v1(id: int, at: datetime, text: str) -> Record:
    user = {"id_str": "7", "screen_name": f"a{id % 9973}", "description": text, "followers_count": 5}
    post = {
        "id_str": str(id),
        "created_at": f"{at:%a %b %d %H:%M:%S %z %Y}",
        "user": user,
        "retweet_count": 0,
    }
    original = post | {"text": text[:60], "extended_tweet": {"full_text": text}, "entities": {"urls": []}}
    return post | {"text": f"RT @a: {text[:60]}", "retweeted_status": original}


def make_v2(id: int, at: datetime, text: str) -> Record:
    post = {"id": str(id), "created_at": at.isoformat(), "text": text, "author_id": "7"}
    users = [{"id": "7", "username": f"a{id % 9973}"}]
    return {"data": post | {"public_metrics": {"like_count": 3}}, "includes": {"users": users}}


def make_jetstream(id: int, at: datetime, text: str) -> Record:
    record = {"text": text, "createdAt": at.isoformat(), "langs": ["en"]}
    commit = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": f"{id:x}", "record": record}
    return {
        "did": f"did:plc:{id % 9973}",
        "time_us": int(at.timestamp() * 1e6),
        "kind": "commit",
        "commit": commit,
    }


def make_mastodon(id: int, at: datetime, text: str) -> Record:
    status = {"id": str(id), "uri": f"https://one.test/{id}", "created_at": at.isoformat()}
    return status | {"content": f"<p>{text}</p>", "account": {"acct": f"a{id % 9973}"}, "reblogs_count": 3}


def write_lines(path: Path, records: list[Record]) -> None:
    path.write_bytes(b"".join(orjson.dumps(record) + b"\n" for record in records))


def write_lines_with_fault(path: Path, records: list[Record]) -> None:
    write_lines(path, records)
    path.with_suffix(".bare").write_bytes(path.read_bytes())
    with path.open("ab") as file:
        file.write(b'{"id": "cut')


def write_csv(path: Path, records: list[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(records[0]))
        writer.writeheader()
        writer.writerows(records)


def parse_each_line(path: Path) -> None:
    with path.open("rb") as file:
        for line in file:
            orjson.loads(line)


def parse_without_fault(path: Path) -> None:
    pyarrow.json.read_json(path.with_suffix(".bare"))


CASES = {
    "JSON Lines": (make_flat, write_lines, pyarrow.json.read_json),
    "JSON Lines, one bad line": (make_flat, write_lines_with_fault, parse_without_fault),
    "CSV": (make_flat, write_csv, pyarrow.csv.read_csv),
    "weibo-search CSV": (make_weibo_row, write_csv, pyarrow.csv.read_csv),
    "X v1.1 retweets": (make_v1, write_lines, parse_each_line),
    "X v2 stream": (make_v2, write_lines, parse_each_line),
    "Jetstream": (make_jetstream, write_lines, parse_each_line),
    "Mastodon": (make_mastodon, write_lines, parse_each_line),
}


def count_posts(path: Path) -> int:
    return sum(len(batch.posts) for batch in read_batches(path, ReadOptions()))


def measure(work: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """Return the wall and CPU seconds of the better of two runs."""
    runs = []
    for _ in range(2):
        wall, cpu = time.perf_counter(), time.process_time()
        work(path)
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    return min(runs)


def main(count: int = 200_000) -> None:
    random = Random(0)
    posts = [
        (
            1_896_516_177_753_014_395 + 7919 * n,
            START + timedelta(seconds=n % 86_400),
            " ".join(random.choices(WORDS, k=15)),
        )
        for n in range(count)
    ]
    print(f"{'format':<26}{'posts':>9}{'posts/s':>11}{'posts/CPU s':>13}{'CPU / bare parse':>18}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "posts")
        for name, (make, write, parse) in CASES.items():
            size = count // NESTED_SHARE if parse is parse_each_line else count
            write(path, [make(*post) for post in posts[:size]])
            if (found := count_posts(path)) != size:
                sys.exit(f"{name}: read {found} of {size} posts.")
            (wall, cpu), (_, bare_cpu) = measure(count_posts, path), measure(parse, path)
            print(f"{name:<26}{size:>9,}{size / wall:>11,.0f}{size / cpu:>13,.0f}{cpu / bare_cpu:>18.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
