"""Corrections of what the real detector finds, through other settings, alerts and the latest hours."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from hottopic.cli.commands.top import top
from hottopic.config.choices import Choices
from hottopic.store.alerts.raised import list_alerts
from hottopic.tasks.analyse import STAGE_TASKS
from hottopic.tasks.plan import adopt_method, plan_backfill
from tests.alerts.shortcuts import FIRE, HOUR, check
from tests.alerts.stream import burst, chatter
from tests.corrections.shortcuts import check_rankings, correct, read_views, story_of
from tests.made_up import NOON, analyse, save, select
from tests.ranked import link
from tests.store.posts.shortcuts import change

USUAL = chatter(NOON - 50 * HOUR, NOON + HOUR / 2, per_hour=12)
FLOOD = ["river", "flood", "meadow", "sandbags", "rain"]
STRIKE = ["tram", "strike", "drivers", "union", "pay"]
PARADE = ["lantern", "parade", "square", "drums", "dancers"]


def backfill(collection, **chosen):
    choices = Choices(**chosen)
    due = plan_backfill.fn("default", None, None, choices)
    days = [each.days[0] for each in due]
    for day in days:
        for stage, task in STAGE_TASKS.items():
            task.fn(stage, "default", day, due[0].options, True)
    adopt_method.fn("default", days, choices)
    link(collection)


@pytest.fixture
def events(collection):
    """The ids of a fire, a flood, a strike and a parade."""
    others = [
        post
        for size, words in enumerate((FLOOD, STRIKE, PARADE), 21)
        for post in burst(NOON, size, words=words)
    ]
    save(collection, *USUAL, *FIRE, *others)
    analyse()
    link(collection)
    return [story_of(word) for word in ("warehouse", "flood", "strike", "parade")]


def test_corrections_survive_other_settings_methods_and_zones(collection, events):
    fire, flood, strike, parade = events
    before = read_views()
    correct("rename", fire, "Blaze")
    correct("merge", flood, strike)
    correct("hide", parade)
    for chosen in (
        {"granularity": 1.5},
        {"method": "kmeans", "topics": 24},
        {"method": "peaks", "timezone": "Pacific/Kiritimati"},
        {"timezone": "UTC", "granularity": 1},
    ):
        backfill(collection, **chosen)
        assert select("select story_id from stories where name = 'Blaze'") == [(story_of("warehouse"),)], (
            chosen
        )
        assert story_of("flood") == story_of("strike") != story_of("warehouse"), chosen
        assert story_of("parade") is None, chosen
        check_rankings()
    for old_id in (fire, flood, parade):
        correct("undo", old_id)
    assert len(read_views()["topic_posts"]) == len(before["topic_posts"])
    assert len({story_of(word) for word in ("warehouse", "flood", "strike", "parade")} - {None}) == 4


def test_a_story_that_grew_after_it_was_hidden_is_known_under_another_method(collection, events):
    correct("hide", events[3])
    save(collection, *burst(NOON + HOUR, 150, words=PARADE))
    analyse()
    link(collection)
    backfill(collection, method="kmeans", topics=24)
    # The method leaves no post out, so some land in clusters of small talk, which must stay.
    shown = select("select from topic_posts join posts using (post_key) where text like '%parade%'")
    assert len(shown) < 173 / 2
    assert story_of("flood")


def test_the_latest_hours_are_corrected(collection, events, capsys):
    fire, flood, strike, parade = events
    correct("rename", fire, "Blaze")
    correct("merge", flood, strike)
    correct("rename", flood, "Disruption")
    correct("hide", parade)
    top(last="2h", as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert {(topic["name"], topic["posts"]) for topic in listed if topic["posts"] > 9} == {
        ("Blaze", 20),
        ("Disruption", 43),
    }
    assert [topic["rank"] for topic in listed] == list(range(1, len(listed) + 1))


@pytest.fixture
def fire(collection):
    """A story that is as yet too small for an alert."""
    save(collection, *USUAL, *burst(NOON, 8))
    analyse()
    link(collection)
    return story_of("warehouse")


def surge(collection, *others):
    """Three hours later the fire is much bigger. Those posts are not yet ranked."""
    later = NOON + 3 * HOUR
    save(collection, *chatter(NOON + HOUR / 2, later + HOUR / 2, 20, seed=1), *burst(later, 35), *others)
    return check(collection, later + timedelta(minutes=30))


def test_a_later_alert_has_the_new_name(collection, fire):
    correct("rename", fire, "Blaze")
    [raised] = surge(collection)
    assert [alert.name for alert in change(list_alerts, collection)] == ["Blaze"]
    correct("undo", fire)
    assert select("select name from alerts") == [(raised.name,)]


def test_a_past_alert_follows_corrections(collection, events):
    check(collection)
    before = select("select story_id, name from alerts order by 1")
    assert {events[0], events[3]} <= {story_id for story_id, _ in before}
    correct("rename", events[0], "Blaze")
    correct("hide", events[3])
    assert dict(select("select story_id, name from alerts")) == {
        story_id: "Blaze" if story_id == events[0] else name
        for story_id, name in before
        if story_id != events[3]
    }


def test_a_hidden_story_has_no_alerts_and_does_not_use_up_the_cap(collection, fire):
    Path("hottopic.toml").write_text("[collections.default.alerts]\ndaily_cap = 1")
    correct("hide", fire)
    [alert] = surge(collection, *burst(NOON + 3 * HOUR, 25, words=FLOOD))
    assert select("select name, held from alerts") == [(alert.name, None)]
    assert "flood" in alert.name.lower()
    correct("undo", fire)
    assert len(select("select from alerts")) == 2
