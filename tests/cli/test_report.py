"""`report`, `search` and `show`"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.errors import HottopicError
from tests.ranked import BRIDGE, OTTERS, link, rank_day


@pytest.fixture(autouse=True)
def two_days(collection):
    rank_day(collection, 0, {BRIDGE: 5, OTTERS: 3})
    rank_day(collection, 1, {OTTERS: 6}, url="https://example.test/1")
    link(collection)


def call(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def test_report_chooses_its_day_and_format():
    assert "<h1>Tuesday 11 March 2025</h1>" in call("report")
    first = json.loads(call("report --day 2025-03-10 --format json --limit 1"))
    assert [topic["title"] for topic in first["topics"]] == [BRIDGE]
    call("report --output day.CSV")
    assert Path("day.CSV").read_text("utf-8").startswith("\ufeffday,rank,")
    for line, cause in (
        ("--format pdf", "no format 'pdf'"),
        ("--day 2020-01-01", "no ranking for 2020-01-01"),
    ):
        with pytest.raises(HottopicError, match=cause):
            call(f"report {line}")


def test_show_lists_the_story_that_search_found():
    [story] = json.loads(call("search otter --json"))
    assert OTTERS in call("search otter")
    shown = call(f"show {story['story_id']}")
    assert all(part in shown for part in ("Monday 10 March", "2025-03-11", "https://example.test/1"))
    [day] = json.loads(call(f"show {story['story_id']} --day 2025-03-11 --limit 5 --json"))
    assert [post["text"] for post in day["examples"]] == [OTTERS] * 5
    with pytest.raises(HottopicError, match="no story 999"):
        call("show 999")


def test_reading_loads_neither_prefect_nor_scikit_learn():
    script = """
import sys
from hottopic.cli.app import app
for line in ("report", "search otter", "show 1"):
    app(line.split(), standalone_mode=False)
print([name for name in ("psycopg", "prefect", "sklearn") if name in sys.modules], file=sys.stderr)"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
        == "['psycopg']\n"
    )
