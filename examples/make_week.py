"""Write week.csv, a made-up week of posts from a made-up town, from the pieces in week.toml."""

import csv
import random
import re
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent
MONDAY = datetime(2025, 3, 10, tzinfo=UTC)
PIECES = tomllib.loads((FOLDER / "week.toml").read_text(encoding="utf-8"))
RESIDENTS = 1500
TAGGED_SHARE = 0.3

draw = random.Random(1)


class Post(NamedTuple):
    hour: float  # from Monday's midnight
    text: str
    author: str
    appeal: float  # the scale of its likes


def choose_words(pattern: str) -> str:
    """Replace each {one|other} with one of its choices."""
    return re.sub(r"\{([^{}]*)\}", lambda choices: draw.choice(choices[1].split("|")), pattern)


def choose_resident() -> str:
    return f"resident{draw.randrange(RESIDENTS)}"


def tell_episode(story: dict[str, Any], episode: dict[str, Any], day: int) -> Iterator[Post]:
    """Yield the newspaper's report on the episode's first day, and what residents say."""
    start = day * 24 + episode["hour"]
    if "report" in episode and day == min(day for day, posts in enumerate(episode["posts"]) if posts):
        yield Post(start, episode["report"], "town_gazette", 60)
    for _ in range(episode["posts"][day]):
        news, remark = (choose_words(draw.choice(episode[kind])) for kind in ("news", "remarks"))
        text = draw.choices([f"{news} {remark}", f"{remark} {news}", news], [6, 2, 1])[0]
        if draw.random() < TAGGED_SHARE:
            text += f" {story['tag']}"
        delay = draw.gammavariate(1.5, episode.get("spread", 2)) % (24 - episode["hour"])
        yield Post(start + delay, text, choose_resident(), 4)


def make_day(day: int) -> Iterator[Post]:
    for story in PIECES["stories"]:
        for episode in story["episodes"]:
            if episode["posts"][day]:
                yield from tell_episode(story, episode, day)
    promotion = PIECES["promotion"]
    for _ in range(promotion["posts"][day]):
        yield Post(day * 24 + draw.uniform(10, 20), choose_words(promotion["text"]), choose_resident(), 0.3)
    for pattern in PIECES["chatter"]["patterns"]:
        yield Post(day * 24 + draw.triangular(0, 24, 18), choose_words(pattern), choose_resident(), 1)


def main() -> None:
    posts = sorted(post for day in range(7) for post in make_day(day))
    with (FOLDER / "week.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "created_at", "text", "author", "reposts", "replies", "likes"])
        for number, (hour, text, author, appeal) in enumerate(posts, 1):
            likes = int(appeal * (draw.paretovariate(1.4) - 0.7))
            created_at = f"{MONDAY + timedelta(hours=hour):%Y-%m-%dT%H:%M:%SZ}"
            writer.writerow([f"madeup-{number:05}", created_at, text, author, likes // 4, likes // 6, likes])


if __name__ == "__main__":
    main()
