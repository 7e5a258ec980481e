"""Made-up days of stories and chatter, and what the default method makes of them."""

import random
from datetime import timedelta
from itertools import product

import numpy as np

from hottopic.config.options import Options
from hottopic.pipeline.memory import analyse_days
from tests.made_up import NOON, post, table

FERRY = "ferry harbour collision passengers rescued coastguard lifeboat pier"
COMET = "comet telescope tail astronomers visible sky orbit dawn"
STRIKE = "nurses strike hospital picket wages union ballot wards"
BAKING = "sourdough starter loaf oven crust flour proofing recipe"
FILLERS = ["".join(parts) for parts in product("bdfgklmnprtvz", "aou", "bdgkmpvz", "aou")]


def write(name, count, story="", *, day=0, hours=(0, 24), suffix="", **fields):
    """Posts by different authors, each with the story's first word, three of its others, and three fillers.

    With no story they are chatter. Ids start with `name`, by which `find_topics` knows them.
    """
    chance = random.Random(f"{name} {day}")
    first, *others = story.split() or [""]
    posts = []
    for number in range(count):
        words = [
            first,
            *chance.sample(others, min(3, len(others))),
            *chance.sample(FILLERS, 3 if story else 6),
        ]
        chance.shuffle(words)
        time = NOON + timedelta(days=day, hours=chance.uniform(*hours) - 12)
        usual = {"text": " ".join(words) + suffix, "author": f"{name}{number}", "created_at": time}
        posts.append(post(f"{name} {day} {number}", **usual | fields))
    return posts


def find_topics(*posts, **options):
    """Return the last day's topics by rank, each with its `sides`.

    Topics and sides have the `ids` of their posts, and the `names` among those.
    """
    *_, last = analyse_days(table(*posts), "UTC", Options(**options))
    ids = np.array(last.posts["id"].to_pylist())
    ranks, sides = (last.ranking.spread(column, len(ids)) for column in ("rank", "side"))

    def add_posts(row, is_member):
        return row | {"ids": set(ids[is_member]), "names": sorted(id.split()[0] for id in ids[is_member])}

    topics = [add_posts(row, ranks == row["rank"]) | {"sides": []} for row in last.ranking.topics.to_pylist()]
    for row in last.ranking.sides.to_pylist():
        topics[row["rank"] - 1]["sides"].append(
            add_posts(row, (ranks == row["rank"]) & (sides == row["side"]))
        )
    return topics


def topic_of(name, topics):
    """The topic with the most of a name's posts."""
    best = max(topics, key=lambda topic: topic["names"].count(name))
    assert name in best["names"]
    return best
