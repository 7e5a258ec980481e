"""Days that share a task, and work that is done before Prefect's server is up."""

import json
import re
from datetime import timedelta

import pytest

from hottopic.config.settings import Choices
from hottopic.flows.daily import daily
from hottopic.flows.head_start import rank_ahead
from hottopic.importing.options import ReadOptions
from hottopic.pipeline import stages
from hottopic.tasks import head_start
from hottopic.tasks.head_start import EarlyCall, run_in_background
from hottopic.tasks.storing import store_whole_file
from tests.made_up import MONDAY, expected_rankings, select, stored_rankings, write_days
from tests.watching import list_attached, list_family, wait_for

pytestmark = pytest.mark.usefixtures("collection")
BATCH = f"preprocess, vectorize, cluster, rank {MONDAY} to {MONDAY + timedelta(4)}"


@pytest.fixture
def run(prefect_server):
    """Runs `daily`, and returns its only flow run, its tasks by name, its logs and its artifacts."""

    def run(path):
        state = daily("default", [path], ReadOptions(), Choices(), return_state=True)
        [parent] = list_family(prefect_server, state.state_details.flow_run_id)

        def read():
            tasks, logs = (list_attached(prefect_server, kind, parent) for kind in ("task_runs", "logs"))
            by_name = {task["name"]: task["state"] for task in tasks}
            have_ended = all(state and state["type"] in ("COMPLETED", "FAILED") for state in by_name.values())
            is_logged = any(log["message"].startswith("Finished") and not log["task_run_id"] for log in logs)
            is_whole = "record_outcome" in by_name and have_ended and is_logged
            return is_whole and (by_name, json.dumps(logs))

        return parent, *wait_for(read), list_attached(prefect_server, "artifacts", parent)

    return run


@pytest.mark.parametrize("is_ahead", [False, True])
def test_every_stage_of_every_day_shows_and_the_topics_are_those_of_detect(run, is_ahead):
    path = write_days("posts.csv", *range(5))
    if is_ahead:
        run_in_background([EarlyCall(store_whole_file, "default", path, ReadOptions())]).join()
        rank_ahead("default", Choices(), is_ready=lambda: False)
        assert select("select count(ranked_at) from analyses") == [(5,)]
    parent, tasks, logs, artifacts = run(path)

    assert not head_start._calls
    assert parent["state"]["message"] == "Ranked 5 days."
    assert stored_rankings() == expected_rankings(path)
    assert re.fullmatch(r"([\d,]+) posts \(\1 new\), in [\d.]+ s", tasks["import_file"]["message"])
    assert re.match(
        r"5 days with [\d,]+ posts: preprocess .*vectorize .*cluster .*rank ", tasks[BATCH]["message"]
    )
    assert "of them new" in logs
    [table] = (each["data"] for each in artifacts if each["type"] == "markdown")
    rankings = sorted(each["key"] for each in artifacts if each["type"] == "table")
    for key, row in zip(rankings, table.splitlines()[2:], strict=True):
        assert re.search(rf"/{key}\).* terms, .* vectors, .* clusters, .* topics \(\d+ hot\), [\d.]+ s", row)
    assert len(rankings) == 5


def test_a_single_day_is_preprocessed_ahead_and_its_task_reports_that(prefect_server):
    path = write_days("posts.csv", 0)
    store_whole_file("default", path, ReadOptions())
    rank_ahead("default", Choices(), is_ready=lambda: True)
    assert wait_for(lambda: select("select step from steps")) == [("preprocess",)]

    state = daily("default", [], ReadOptions(), Choices(), return_state=True)

    assert not head_start._calls
    assert stored_rankings() == expected_rankings(path)
    _, of_day = list_family(prefect_server, state.state_details.flow_run_id)
    [table] = (
        each for each in list_attached(prefect_server, "artifacts", of_day) if each["type"] == "markdown"
    )
    assert re.search(r"preprocess \| [\d,]+ terms from", table["data"])


def test_the_head_start_passes_over_an_open_day_that_is_done(prefect_server):
    daily("default", [write_days("monday.csv", 0)], ReadOptions(), Choices())
    store_whole_file("default", write_days("tuesday.csv", 1), ReadOptions())
    rank_ahead("default", Choices(), is_ready=lambda: True)
    assert wait_for(lambda: select("select step from steps where day > %s", MONDAY)) == [("preprocess",)]

    daily("default", [], ReadOptions(), Choices())

    assert not head_start._calls
    assert stored_rankings() == expected_rankings(write_days("both.csv", 0, 1))


def test_a_bug_on_one_day_stops_no_other_and_its_text_reaches_no_record(run, monkeypatch):
    path, rank_topics = write_days("posts.csv", *range(5)), stages.rank_topics
    words = "confidential " + "words"

    def fail_on_tuesday(window, *arguments):
        is_tuesday = window.posts["created_at"][0].as_py().weekday() == 1
        return {}[words] if is_tuesday else rank_topics(window, *arguments)

    monkeypatch.setattr(stages, "rank_topics", fail_on_tuesday)
    parent, tasks, *rest = run(path)
    assert f"{MONDAY + timedelta(1)}: An unexpected KeyError in hottopic." in parent["state"]["message"]
    assert tasks[BATCH]["type"] == "FAILED"
    assert tasks[BATCH]["message"].startswith("1 day of 5 failed.")
    assert words not in json.dumps([parent, tasks, rest, select("select last_error from collections")])
    others = [topic for topic in stored_rankings() if topic[0] != MONDAY + timedelta(1)]
    monkeypatch.setattr(stages, "rank_topics", rank_topics)
    assert others == [topic for topic in expected_rankings(path) if topic[0] != MONDAY + timedelta(1)]
