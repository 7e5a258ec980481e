import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from hottopic.alerts.stored import raise_alerts
from hottopic.cli.commands.alerts import alerts
from hottopic.config.settings import load_settings
from hottopic.forgetting.requests import forget
from hottopic.store.database import transaction
from hottopic.store.posts.pruning import prune_days
from hottopic.tasks.link import link_stories
from tests.alerts.shortcuts import FIRE, HOUR, check
from tests.alerts.stream import chatter
from tests.made_up import NOON, analyse, save, select

USUAL = chatter(NOON - 50 * HOUR, NOON + HOUR / 2, per_hour=6)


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


def test_a_post_that_its_platform_withholds_is_not_among_the_first_posts(collection):
    save(collection, *USUAL, *FIRE)
    analyse()
    with transaction() as connection:
        [alert] = raise_alerts(
            connection, collection, load_settings(), NOON + HOUR / 2, lambda ids: set(ids[:1])
        )
    assert len(alert.first_posts) == 2


def test_forgetting_and_pruning_reach_alerts(alerted):
    select("update raised_alerts set name = name || ', xylophonium, Ware', terms[1] = 'xylophon' returning 1")
    [(author,)] = select("select author from posts join raised_alerts on post_key = first_posts[1]")
    with transaction() as connection:
        forget(connection, alerted, [[author]])
    [(name, posts, authors)] = select("select name, posts, authors from alerts")
    assert ("fire" in name.lower(), posts, authors) == (True, 19, 19)
    assert "Ware" not in name.split(", "), "it is only a part of 'warehouse'"
    assert select("select from raised_alerts r where r::text like '%xylophon%'") == []

    analyse()
    with transaction() as connection:
        prune_days(connection, alerted, NOON.date() + timedelta(1))
    assert select("select from alerts") == []
