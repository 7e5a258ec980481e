"""Write week.csv, a made-up week of posts from a made-up town, from the pieces in week.toml."""

import csv
import random
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
MONDAY = datetime(2025, 3, 10, tzinfo=UTC)
PIECES = tomllib.loads((FOLDER / "week.toml").read_text())

draw = random.Random(1)


def word_story(story: dict[str, Any], day: int) -> str:
    fact = draw.choice(story["early"] if "early" in story and day < 6 else story["facts"])
    text = f"{draw.choice(PIECES['openers'])} {fact}".strip() + draw.choice(PIECES["closers"])
    if draw.random() < 0.75:
        view = draw.choice(story["views"])
        text = f"{text.rstrip('.!')}. {view[0].upper()}{view[1:]}"
    if draw.random() < 0.35:
        text += f" {story['tag']}"
    return text[0].upper() + text[1:]


def word_chatter() -> str:
    chatter = PIECES["chatter"]
    slots = {slot: draw.choice(chatter[slot]) for slot in ("time", "did", "who", "quality", "thing")}
    return draw.choice(chatter["shapes"]).format(**slots)


def make_day(day: int) -> Iterator[tuple[float, str, float]]:
    """Yield each post's hour, text and appeal."""
    for story in PIECES["stories"]:
        for _ in range(story["posts"][day]):
            yield (story["hour"] + draw.gammavariate(1.5, 2) - 1) % 24, word_story(story, day), 4
    for _ in range(PIECES["chatter"]["posts_a_day"]):
        yield draw.triangular(5, 24, 18), word_chatter(), 1


def main() -> None:
    posts = sorted((day * 24 + hour, *rest) for day in range(7) for hour, *rest in make_day(day))
    with (FOLDER / "week.csv").open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "created_at", "text", "author", "reposts", "replies", "likes"])
        for number, (hour, text, appeal) in enumerate(posts, 1):
            likes = int(appeal * (draw.paretovariate(1.4) - 1))
            created_at = f"{MONDAY + timedelta(hours=hour):%Y-%m-%dT%H:%M:%SZ}"
            author = f"resident{draw.randrange(1500)}"
            writer.writerow([f"madeup-{number:05}", created_at, text, author, likes // 4, likes // 6, likes])


if __name__ == "__main__":
    main()
