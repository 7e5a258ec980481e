import json
import random
import uuid
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest
from prefect.blocks.system import Secret

from hottopic.errors import HottopicError
from hottopic.flows.crawl import crawl
from hottopic.flows.daily import daily
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import list_crawls
from hottopic.store.database import transaction
from hottopic.tasks.crawl import read_source, refresh_engagement
from tests.made_up import analyse, select
from tests.sources.crawling import as_lines, configure
from tests.sources.fakes import (
    TOKEN,
    FakeAppView,
    FakeJetstream,
    FakeMastodon,
    FakeWeibo,
    FakeX,
    commit,
    make_posts,
    now,
)
from tests.watching import ask_prefect, wait_for

pytestmark = pytest.mark.usefixtures("collection")

HEAT = """select h.rank, heat from hot_topics h join topic_posts using (topic_id)
          group by 1, 2 order by min(post_id)"""


def make_story(number, size):
    """Posts that share made-up words with one another and with no other story."""
    draw = random.Random(number)
    words = ["".join(draw.choices("bdgkmptvz", k=7)) for _ in range(8)]
    posts = make_posts(size, first=number * 1000 + 1)
    times = (post.at for post in make_posts(size))
    return [replace(p, at=next(times), text=" ".join(draw.sample(words, 7))) for p in posts]


def find_outcomes():
    with transaction() as connection:
        crawls = list_crawls(connection, find_collection(connection, "default"))
    return {each.source: (each.crawled_at is not None, each.error) for each in crawls}


def test_every_source_reaches_the_report_past_those_that_fail(
    fake, home, prefect_server, monkeypatch, caplog
):
    kinds = [FakeJetstream, FakeMastodon, FakeX, FakeWeibo]
    bluesky, mastodon, x, weibo = (fake(kind, make_story(n, 30)) for n, kind in enumerate(kinds))
    Path("inbox").mkdir()
    Path("inbox/posts.jsonl").write_text(as_lines(make_story(4, 30)))
    counts, block = fake(FakeAppView, bluesky.posts), f"x-{uuid.uuid4().hex}"
    Secret(value=TOKEN).save(block)
    monkeypatch.delenv("HOTTOPIC_X_TOKEN")
    monkeypatch.setenv("OLD_TOKEN", "2.00Expired")
    configure(
        {"type": "mastodn"},
        weibo.settings | {"token_env": "OLD_TOKEN"},
        bluesky.settings | {"counts_url": counts.url},
        mastodon.settings,
        x.settings | {"token_block": block, "daily_posts": 25},
        x.settings | {"token_block": "no-such-block"},
        weibo.settings,
        {"type": "folder", "path": "inbox"},
    )
    started_at = now()
    with pytest.raises(HottopicError, match=r"mastodn: .*type must be.*weibo: .*OLD_TOKEN.*x 2: .*no Secret"):
        daily()

    stored = select(
        "select coalesce(platform, 'folder'), count(*), count(likes) from posts group by 1 order by 1"
    )
    assert stored == [
        ("bluesky", 30, 30),
        ("folder", 30, 0),
        ("mastodon", 30, 30),
        ("weibo", 30, 30),
        ("x", 25, 25),
    ]
    topics = select("""select distinct array_agg(distinct coalesce(platform, 'folder'))
                       from topic_posts join posts using (post_key) group by rank order by 1""")
    assert topics == [([platform],) for platform, *_ in stored]
    assert any("(daily_posts) was spent" in page.read_text() for page in home.glob("reports/**/*.html"))
    failed = {
        source for source, (has_succeeded, error) in find_outcomes().items() if error and not has_succeeded
    }
    assert failed == {"mastodn", "weibo", "x 2"}

    def find_records():
        since = {"after_": started_at.isoformat()}
        runs = ask_prefect(prefect_server, "task_runs", task_runs={"start_time": since})
        logs = ask_prefect(prefect_server, "logs", logs={"timestamp": since})
        return "OLD_TOKEN" in json.dumps(runs) and "OLD_TOKEN" in json.dumps(logs) and [runs, logs]

    written = f"{wait_for(find_records)} {caplog.text} {select('select * from crawls, cursors, collections')}"
    assert "Expired" not in written
    assert "Token%" not in written

    configure(mastodon.settings)
    crawl("default")
    assert find_outcomes() == {"mastodon": (True, None)}


def test_counts_are_sampled_once_a_day_and_favour_no_topic(fake):
    posts = [post for n in range(34) for post in make_story(n, 60 if n == 0 else 20)]
    stream, counts = fake(FakeJetstream), fake(FakeAppView, posts)
    stream.events = [commit(post) for post in sorted(posts, key=lambda post: post.at)]
    configure(stream.settings | {"counts_url": counts.url})
    assert not refresh_engagement.fn("default")
    read_source("default", "bluesky")
    analyse()
    versions = select("select posts_version from days")

    counts.faults = [None, (400, {"error": "InvalidRequest"})]
    assert not refresh_engagement.fn("default")
    assert "No engagement counts" in find_outcomes()["bluesky"][1]
    assert select("select count(likes) from posts") == [(0,)]

    assert refresh_engagement.fn("default")
    asked = len(counts.requests)
    assert not refresh_engagement.fn("default")
    assert len(counts.requests) == asked
    assert select("select posts_version from days") == versions  # nothing needs clustering again

    sampled = select("""select rank, count(*), count(likes)
                        from topic_posts join posts using (post_key) group by rank""")
    assert all(known == (min(size, 50) if rank <= 30 else 0) for rank, size, known in sampled)

    # Attention is spread alike in every topic, so the counts must not lift those that have them.
    before = select(HEAT)
    analyse()
    gains = [(rank, heat / was) for (rank, was), (_, heat) in zip(before, select(HEAT), strict=True)]
    with_counts = mean(gain for rank, gain in gains if rank <= 30)
    assert with_counts == pytest.approx(mean(gain for rank, gain in gains if rank > 30), rel=0.05)
