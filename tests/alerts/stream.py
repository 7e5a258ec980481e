"""A made-up stream of small talk, into which a test can put a burst."""

import random
from datetime import timedelta

from tests.made_up import post

CHATTER = [
    f"{start}{end}"
    for start in ("bal", "cor", "dim", "fen", "gor", "hul", "jas", "kip")
    for end in (
        "ato",
        "enk",
        "ilt",
        "onk",
        "urt",
        "avo",
        "emp",
        "isk",
        "olt",
        "ump",
        "arn",
        "eft",
        "ink",
        "obo",
        "ulk",
    )
]
FIRE = ["warehouse", "fire", "docks", "smoke", "firefighters"]
ASIDES = [
    "awful",
    "wow",
    "terrible",
    "hope",
    "everyone",
    "safe",
    "near",
    "north",
    "street",
    "crews",
    "closed",
    "roads",
    "huge",
    "tonight",
    "seen",
    "sirens",
]


def chatter(start, end, per_hour=20, seed=0):
    chance, count = random.Random(seed), round((end - start) / timedelta(hours=1) * per_hour)
    times = (start + (end - start) * number / count for number in range(count))
    return [
        post(
            f"c{at.timestamp()}-{seed}",
            " ".join(chance.sample(CHATTER, 5)),
            created_at=at,
            author=f"a{chance.random()}",
        )
        for at in times
    ]


def burst(start, people, minutes=20, words=FIRE, **fields):
    """Each person tells of one event in their own words."""
    chance = random.Random(f"{words[0]}{people}")
    return [
        post(
            f"{words[0]}-{start.timestamp()}-{number}",
            " ".join([*words[:3], chance.choice(words[3:]), *chance.sample(ASIDES + CHATTER, 2)]),
            **{
                "created_at": start + timedelta(minutes=minutes * number / people),
                "author": f"w{people}-{number}",
            }
            | fields,
        )
        for number in range(people)
    ]
