"""What the Prefect UI, `status` and the notices tell an operator about a run."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.errors import HottopicError
from hottopic.flows.analyse import catch_up
from hottopic.flows.backfill import rank_again
from hottopic.flows.daily import daily
from hottopic.flows.scheduled import scheduled_crawl, scheduled_report
from hottopic.tasks.deliver import send_digest
from tests.made_up import MONDAY, post, save, select
from tests.sources.crawling import as_lines, configure, stored_texts, texts
from tests.sources.fakes import FakeMastodon, make_story
from tests.watching import ask_prefect, list_attached, list_family, wait_for

pytestmark = pytest.mark.usefixtures("collection", "prefect_server")


@pytest.fixture
def run(prefect_server):
    """Runs a flow in this process, and returns its run and its subflows as Prefect has them."""

    def run(flow, *arguments, **named):
        state = flow(*arguments, **named, return_state=True)
        return list_family(prefect_server, state.state_details.flow_run_id)

    return run


def check_status():
    done = CliRunner().invoke(app, ["status"])
    return done.exit_code, done.output


def test_a_day_shows_its_counts_and_its_ranking_and_no_record_quotes_a_post(collection, run, prefect_server):
    story = make_story(0, 30) + make_story(1, 20)
    save(collection, *(post(str(each.number), each.text, author=each.author) for each in story))
    words = set(story[0].text.split())

    parent, day = run(catch_up)
    assert day["name"] == f"default {MONDAY}"
    assert re.fullmatch(r"2 topics \(\d hot\) from 50 posts, in [\d.]+ s", day["state"]["message"])
    stages, ranking = sorted(list_attached(prefect_server, "artifacts", day), key=lambda each: each["type"])
    assert re.search(r"preprocess \| 16 terms from 50 posts, in [\d.]+ s", stages["data"])
    assert f"/artifacts/key/{ranking['key']})" in stages["data"]
    assert any(word in ranking["data"] for word in words)

    def read_records():
        tasks, logs = (list_attached(prefect_server, kind, parent, day) for kind in ("task_runs", "logs"))
        about = {"any_resource": {"id": [f"prefect.flow-run.{each['id']}" for each in (parent, day)]}}
        events = ask_prefect(prefect_server, "events", filter=about)["events"]
        records = [json.dumps(each) for each in (tasks, logs, events)]
        return all("2 topics" in each for each in records) and "Ranked 1 day" in records[1] and records

    written = json.dumps([parent, day, stages, wait_for(read_records)])
    assert "50 vectors from 50 posts" in written and "2 clusters from 50 posts" in written
    assert not any(word in written for word in words)

    # A run that changes nothing leaves the ranking where it is. One that does takes it over.
    _, unchanged = run(catch_up)
    [stages] = list_attached(prefect_server, "artifacts", unchanged)
    assert "rank | unchanged" in stages["data"] and ranking["key"] in stages["data"]
    Path("hottopic.toml").write_text(f"[collections.default]\nmuted_words = {sorted(words)}")
    _, *days = run(rank_again, MONDAY)
    [ranking] = ask_prefect(prefect_server, "artifacts", artifacts={"key": {"any_": [ranking["key"]]}})
    assert ranking["flow_run_id"] == min(days, key=lambda each: each["start_time"])["id"]
    assert not any(word in ranking["data"] for word in words)
    with pytest.raises(HottopicError, match="no posts on 2025-03-11"):
        rank_again(MONDAY + timedelta(1))


def test_a_crawl_shows_what_came_in_waits_for_no_rate_limit_and_names_every_bad_file(
    run, prefect_server, webhook, monkeypatch, request
):
    limited = FakeMastodon(make_story(0, 10))
    request.addfinalizer(limited.close)
    too_many = 429, {"error": "Too many requests"}, {"Retry-After": 600}
    limited.faults = [too_many] * 2  # the first request, for the server's description, may fail
    for folder in ("inbox", "exports"):
        Path(folder).mkdir()
    Path("inbox/posts.jsonl").write_text(as_lines(make_story(1, 12)))
    Path("exports/export_jan_04.csv").write_text("created_at,words\n2025-03-10 10:00,x\n")
    Path("exports/_dates.csv").write_text("text,created_at\nhello there,01/02/2025\n")
    Path("exports/headless.csv").write_text("12,2025-01-01 10:00,confidential words of a post\n")
    monkeypatch.setenv("HOTTOPIC_NOTIFY", webhook.url)
    folders = [{"type": "folder", "path": path} for path in ("inbox", "exports")]
    configure(limited.settings, *folders, limited.settings | {"token_env": "MASTODON_TOKEN"})

    [crawl] = run(scheduled_crawl)  # one failed run, and no subflow
    assert crawl["state_name"] == "Failed"
    [came_in] = (each for each in list_attached(prefect_server, "artifacts", crawl) if each["type"])
    assert came_in["data"].splitlines()[2:] == [
        "| mastodon | 0 new posts, then a rate limit; the next crawl goes on |",
        "| folder | 12 new posts |",
        "| folder 2 | failed |",
        "| mastodon 2 | failed |",
    ]
    [notice] = (message["message"] for message in webhook.messages)
    for copyable in ("export_jan_04.csv", "_dates.csv", "headless.csv", "MASTODON_TOKEN"):
        assert copyable in notice
    assert "--" not in notice
    assert "confidential" not in notice + json.dumps(crawl)

    # The advice works as it is given.
    assert 'columns = { created_at = "NAME:day-first" }' in notice
    for name in ("export_jan_04.csv", "headless.csv"):
        Path("exports", name).unlink()
    configure(limited.settings, *folders)
    with Path("hottopic.toml").open("a") as settings:
        settings.write('\ncolumns = { created_at = "created_at:day-first" }')
    [crawl] = run(scheduled_crawl)
    assert re.match(r"mastodon: 10 new posts, read up to .*folder 2: 1 new post\.", crawl["state"]["message"])
    assert set(texts(limited.posts)) < set(stored_texts())

    # A rate limit that never ends is a failure after all.
    limited.faults = [too_many] * 2
    select("update crawls set crawled_at = now() - interval '4 hours' returning 1")
    [crawl] = run(scheduled_crawl)
    assert "keeps it from catching up" in crawl["state"]["message"]


def test_a_report_says_why_it_sent_no_digest_and_a_failure_reaches_status_and_the_targets(
    run, webhook, monkeypatch, home
):
    offset = 12 - datetime.now(UTC).hour  # a zone where it is midday
    zone = f"Etc/GMT{-offset:+}"

    def report(*targets, report_at="06:00"):
        table = f"timezone = '{zone}'\nreport_at = '{report_at}'\nnotify = {list(targets)}"
        Path("hottopic.toml").write_text(f"[collections.default]\n{table}")
        return run(scheduled_report)[0]["state"]["message"]

    assert "No digest: no target is set" in report()
    monkeypatch.setattr(send_digest, "retries", 0)
    assert "target 1 (JSON) refused" in report(f"{webhook.url}/closed", webhook.url)
    assert "target 1 (JSON) refused" in webhook.messages[-1]["message"]
    assert f"No digest: it is not due until 18:00 ({zone})" in report(webhook.url, report_at="18:00")
    code, output = check_status()  # that good run has not hidden the failure
    assert code == 1 and "The last digest failed" in output
    assert "Every target already has" in report(webhook.url)
    assert check_status()[0] == 0

    for typo, cause in [("notfy = []", "notfy: no such setting"), ("notify = [", "Invalid value")]:
        Path("hottopic.toml").write_text(f"[collections.default]\n{typo}")
        assert run(scheduled_crawl)[0]["state_name"] == "Failed"
        assert cause in webhook.messages[-1]["message"]
        assert check_status()[0] == 1
    [record] = home.glob("notice-targets/*")
    assert record.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("flow", [daily, scheduled_crawl, scheduled_report])
def test_a_mistyped_collection_is_refused(flow):
    with pytest.raises(HottopicError, match=r"^There is no collection 'defualt'\. Choose from: default\.$"):
        flow("defualt")
    assert select("select name from collections") == [("default",)]
