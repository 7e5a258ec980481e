from datetime import timedelta

import pytest

from hottopic.alerts.replay import replay_alerts
from hottopic.config.alerts import AlertSettings
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from tests.alerts.stream import burst, chatter
from tests.made_up import NOON, table

HOUR, DAY = timedelta(hours=1), timedelta(1)
BRIDGE = ["millstone", "bridge", "collapse", "river", "engineers"]
# Five hours of each of three days keep a replay short.
USUAL = [
    post
    for ago in (2, 1, 0)
    for post in chatter(NOON - ago * DAY - HOUR, NOON - ago * DAY + 4 * HOUR, 20 if ago else 8)
]


def replay(posts, usual=USUAL, interval=HOUR / 2, options=Options(), zone="UTC", **settings):  # noqa: B008
    everything = table(*usual, *posts)
    found = list(replay_alerts(everything, zone, options, AlertSettings(**settings), interval))
    for alert in found:
        assert max(everything["created_at"].take(alert.post_keys).to_pylist()) <= alert.at
    return found


def test_a_breaking_story_raises_one_alert_from_earlier_posts_only():
    fire = burst(NOON + HOUR / 12, 60, minutes=80)
    [alert] = replay(fire)
    assert (alert.at, alert.since, alert.authors) == (NOON + HOUR / 2, fire[0]["created_at"], 19)
    assert "fire" in alert.name.lower()
    assert alert.lift > 20
    assert len(alert.first_posts) == 3
    assert set(alert.first_posts) <= set(alert.post_keys[:10])


def test_a_story_that_grows_severalfold_raises_another():
    alerts = replay(burst(NOON, 15) + burst(NOON + 2 * HOUR, 200))
    assert [alert.is_update for alert in alerts] == [False, True]


def test_a_rise_in_volume_is_no_news():
    assert replay(chatter(NOON, NOON + 2 * HOUR, per_hour=400, seed=1)) == []


def test_a_daily_habit_is_no_news():
    words = ["sunrise", "coffee", "commute", "breakfast", "sleepy"]
    habit = [post for ago in (2, 1, 0) for post in burst(NOON - ago * DAY, 20, words=words)]
    nights = [
        post
        for ago in (2, 1)
        for post in chatter(NOON - ago * DAY - 9 * HOUR, NOON - ago * DAY - 8 * HOUR, 900)
    ]
    assert len(replay(habit[-20:] + nights)) == 1
    assert replay(habit + nights) == []


def test_a_story_is_no_habit_just_because_that_hour_is_usually_quiet():
    usual = []
    for noon in (NOON - 2 * DAY, NOON - DAY):
        usual += chatter(noon - 9 * HOUR, noon - 8 * HOUR, 200) + chatter(noon - HOUR, noon + 2 * HOUR, 1)
    assert len(replay(burst(NOON, 20), usual + chatter(NOON - HOUR, NOON + HOUR, 8))) == 1


def test_a_daily_habit_is_no_news_when_the_clocks_have_changed():
    change = NOON - DAY  # in New York, on the morning of 9 March 2025
    words = ["sunrise", "coffee", "commute", "breakfast", "sleepy"]
    posts = burst(change, 20, words=words)
    for day in (change - 2 * DAY, change - DAY):
        posts += burst(day + HOUR, 20, words=words) + chatter(day - 4 * HOUR, day - 3 * HOUR, 900)
        posts += chatter(day - HOUR, day + 2 * HOUR)
    usual = chatter(change - HOUR, change + HOUR)
    assert len(replay(posts, usual)) == 1
    assert replay(posts, usual, zone="America/New_York") == []


def test_quiet_hours_that_end_when_they_begin_are_refused():
    with pytest.raises(ValueError, match="send = false"):
        AlertSettings(quiet_hours="00:00-24:00")
    assert AlertSettings(quiet_hours="24:00-07:00").is_quiet(NOON.time().replace(hour=3))


def test_a_chinese_story_is_found_by_a_watch_word():
    asides = ["希望大家平安", "附近道路封闭", "听到警笛", "太可怕了", "浓烟很大", "刚刚路过", "居民已经疏散"]
    fire = [
        post | {"text": f"码头仓库发生火灾，{aside}"}
        for post, aside in zip(burst(NOON, 7), asides, strict=True)
    ]
    assert replay(fire) == []
    assert len(replay(fire, watch_words=["火灾"])) == 1


def test_copies_of_a_promotion_are_no_news():
    giveaway = "Giveaway! Follow and repost to win a free phone from Zapco"
    assert replay([post | {"text": giveaway} for post in burst(NOON, 200)]) == []


def test_muted_posts_raise_nothing_and_restricted_ones_are_not_quoted():
    assert replay(burst(NOON, 20), options=Options(muted_words=("warehouse",))) == []
    [alert] = replay(burst(NOON, 20, restriction="unquotable"))
    assert alert.first_posts == []


def test_a_story_that_broke_during_downtime_is_not_announced():
    running = burst(NOON, 90, minutes=180)
    assert len(replay(running)) == 1
    assert replay(running, interval=3 * HOUR) == []


def test_a_small_story_needs_a_higher_sensitivity_or_a_watch_word():
    small = burst(NOON, 7) + burst(NOON, 7, words=BRIDGE)
    assert replay(small) == []
    assert len(replay(small, sensitivity=2)) == 2
    [alert] = replay(small, watch_words=["Millstone"])
    assert "millstone" in alert.name.lower()


def test_quiet_hours_and_the_daily_cap_hold_alerts_back():
    both = burst(NOON, 20) + burst(NOON + 2 * HOUR, 21, words=BRIDGE)
    assert [alert.held for alert in replay(both, daily_cap=1)] == [None, "daily cap"]
    assert [alert.held for alert in replay(both, daily_cap=1, quiet_hours="22:00-13:00")] == [
        "quiet hours",
        None,
    ]


def test_a_replay_without_history_says_so():
    with pytest.raises(HottopicError, match="only show what is usual"):
        replay(burst(NOON, 20), usual=USUAL[100:])


def test_a_big_story_does_not_hide_a_small_one():
    alerts = replay(burst(NOON, 900) + burst(NOON, 12, words=BRIDGE))
    assert sorted("fire" in alert.name.lower() for alert in alerts) == [False, True]
