"""`top --last`"""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from hottopic.cli.commands.top import parse_length
from hottopic.errors import HottopicError
from hottopic.sources.bluesky import Bluesky
from tests.commands import call, invoke
from tests.made_up import save, week_posts

SUNDAY = week_posts(6)
END = max(post["created_at"] for post in SUNDAY)


@pytest.fixture
def set_clock(monkeypatch):
    def set_clock(at):
        class Stopped(datetime):
            now = staticmethod(at.astimezone)

        monkeypatch.setattr("hottopic.cli.latest_hours.datetime", Stopped)

    return set_clock


@pytest.mark.parametrize("age", [timedelta(seconds=1), timedelta(days=3)])
def test_the_latest_hours_are_ranked_and_old_ones_are_called_old(collection, set_clock, age):
    save(collection, *SUNDAY)
    set_clock(END + age)
    count = sum(END - post["created_at"] < timedelta(hours=12) for post in SUNDAY)
    shown = call("top --last 12h --limit 3")
    assert f": {count} posts" in shown and count < len(SUNDAY)
    assert ("no posts that recent" in shown) == (age.days > 0)
    result = invoke("top --last 12h --json")
    assert "rovers" in " ".join(json.loads(result.stdout)[0]["keywords"]).lower()
    assert ("no posts that recent" in result.stderr) == (age.days > 0)


def test_posts_that_their_platform_does_not_clear_are_not_quoted(collection, set_clock, monkeypatch):
    save(collection, *SUNDAY)
    set_clock(END)
    assert any(topic["is_quote"] for topic in json.loads(call("top --last 1d --json")))
    Path("hottopic.toml").write_text("[[collections.default.sources]]\ntype = 'bluesky'")
    monkeypatch.setattr(Bluesky, "find_unquotable", lambda source, visit, ids: set(ids))
    topics = json.loads(call("top --last 1d --json"))
    assert topics and not any(topic["is_quote"] or topic["examples"] for topic in topics)


def test_bad_requests_name_their_cause(collection):
    assert [parse_length(each) for each in ("90m", "1.5 hours")] == [timedelta(minutes=90)] * 2
    for flags, cause in (
        ("--last 3", "such as 3h"),
        ("--last 0h", "such as 3h"),
        ("--last 99d", "to 31d"),
        ("--last 3h --today", "neither"),
        ("--last 3h", "no latest posts"),
    ):
        with pytest.raises(HottopicError, match=cause):
            call(f"top {flags}")
