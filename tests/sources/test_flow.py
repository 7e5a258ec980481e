import json
import uuid
from pathlib import Path

import pytest
from prefect.blocks.system import Secret
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.errors import HottopicError
from hottopic.flows.crawl import crawl
from hottopic.flows.daily import daily
from hottopic.store.collections import find_collection
from hottopic.store.crawls.progress import list_crawls
from hottopic.store.database import transaction
from tests.made_up import select
from tests.sources.crawling import as_lines, configure, stored_texts, texts
from tests.sources.fakes import (
    TOKEN,
    FakeAppView,
    FakeJetstream,
    FakeMastodon,
    FakeWeibo,
    FakeX,
    ago,
    make_story,
    now,
)
from tests.watching import ask_prefect, wait_for

pytestmark = pytest.mark.usefixtures("collection")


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
    assert any(
        "(daily_posts) allowed only a sample" in page.read_text() for page in home.glob("reports/**/*.html")
    )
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


def test_status_is_well_again_as_soon_as_a_mended_source_is_crawled(fake, prefect_server):
    server = fake(FakeMastodon, make_story(0, 10))
    server.faults = [(403, {"error": "Closed"})] * 2
    configure(server.settings)
    with pytest.raises(HottopicError, match="Closed"):
        daily()
    assert CliRunner().invoke(app, ["status"]).exit_code == 1
    crawl("default")
    assert CliRunner().invoke(app, ["status"]).exit_code == 0


def test_the_first_run_ranks_the_latest_hour_before_it_goes_back(fake, home, prefect_server, start):
    earlier, latest = make_story(0, 30), make_story(1, 30)
    for post in latest:
        post.at = ago(seconds=1031 - post.number)
    server, shown = fake(FakeJetstream, earlier + latest), []
    configure(server.settings | {"counts_url": fake(FakeAppView, server.posts).url})

    def has_notice():
        return any("not all in yet" in page.read_text() for page in home.glob("reports/**/*.html"))

    server.on_connection = lambda: shown.append((stored_texts(), process.log.read_text(), has_notice()))
    process = start("hottopic", "run")
    assert process.wait(240) == 0, process.log.read_text()
    stored, printed, had_notice = shown[1]
    assert (stored, had_notice) == (texts(latest), True)
    assert any(word in printed for word in latest[0].text.split())
    assert (stored_texts(), has_notice()) == (texts(earlier + latest), False)
