"""Crawling with no Prefect around it. As a program, it crawls the source given in JSON."""

import json
import sys
from pathlib import Path

from hottopic.connecting import connect
from hottopic.sources import build_source
from hottopic.sources.visit import open_visit
from hottopic.store.collections import find_collection
from hottopic.store.database import query, transaction
from hottopic.store.queries.health import check_health
from tests.made_up import select


def crawl(settings, at=None, **more):
    """Crawl as if the clock said `at`. Returns how many posts were new."""
    source = build_source(settings | more)
    with open_visit("default", source.type) as visit:
        visit.token, visit.started_at = source.find_token(load_block=None), at or visit.started_at
        source.crawl(visit)
    return visit.new_posts


def find_problems():
    """What makes `status` fail."""
    with transaction() as connection:
        return check_health(connection, find_collection(connection, "default")).problems


def configure(*sources):
    lines = []
    for source in sources:
        lines += ["[[collections.default.sources]]", *(f"{k} = {json.dumps(v)}" for k, v in source.items())]
    Path("hottopic.toml").write_text("\n".join(lines))


def as_lines(posts):
    """The posts as a crawler of the user's own might write them."""
    rows = (
        {"id": p.number, "created_at": p.at.isoformat(), "author": p.author, "text": p.text} for p in posts
    )
    return "".join(json.dumps(row) + "\n" for row in rows)


def stored_texts():
    return sorted(text for (text,) in select("select text from posts"))


def texts(posts):
    return sorted(post.text for post in posts)


def stored_gaps():
    return select("select starts_at, ends_at, reason from gaps order by 1")


def set_cursors(**fields):
    """Make the cursors look as if they were saved at another time."""
    with transaction() as connection:
        query(
            connection,
            "update cursors set position = position || :fields",
            fields=json.dumps(fields, default=str),
        )


if __name__ == "__main__":
    connect()
    crawl(json.loads(sys.argv[1]))
