import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from hottopic.alerts.stored import raise_alerts
from hottopic.cli.commands.alerts import alerts
from hottopic.config.settings import load_settings
from hottopic.store.database import transaction
from hottopic.tasks.link import link_stories
from tests.alerts.stream import burst, chatter
from tests.made_up import NOON, analyse, save, select

HOUR = timedelta(hours=1)
FIRE = burst(NOON, 20)
USUAL = chatter(NOON - 50 * HOUR, NOON + HOUR / 2, per_hour=6)


def check(collection, now=NOON + HOUR / 2):
    with transaction() as connection:
        return raise_alerts(connection, collection, load_settings(), now)


@pytest.fixture
def alerted(collection):
    save(collection, *USUAL, *FIRE)
    assert check(collection) == [], "there is no history until the days are analysed"
    analyse()
    assert len(check(collection)) == 1
    return collection


def test_a_stored_alert_is_not_repeated_and_is_what_a_replay_finds(alerted, capsys):
    assert check(alerted, NOON + HOUR * 3 / 4) == []
    link_stories.fn("default")
    alerts(as_json=True)
    [stored] = json.loads(capsys.readouterr().out)
    assert [(stored["story_id"],)] == select("select story_id from hot_topics where name ilike '%fire%'")

    Path("hottopic.toml").write_text("[collections.default]\ncrawl_minutes = 30")
    rows = (
        {name: str(post[name]) for name in ("id", "created_at", "text", "author")} for post in USUAL + FIRE
    )
    Path("posts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    alerts([Path("posts.jsonl")], as_json=True)
    assert json.loads(capsys.readouterr().out) == [stored | {"story_id": None}]


def test_an_imported_archive_raises_nothing(collection):
    save(collection, *USUAL, *FIRE)
    analyse()
    assert check(collection, datetime.now(UTC)) == []
