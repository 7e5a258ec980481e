import csv
import io
from datetime import date, timedelta

import pytest

from hottopic.report.periods.content import Period
from hottopic.report.periods.formats import render_csv, render_html, render_markdown
from hottopic.report.periods.gathering import load_period
from hottopic.report.periods.wording import describe_course, spell_period
from hottopic.store.database import snapshot
from tests.made_up import MONDAY
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day
from tests.report.shortcuts import publish
from tests.stored_topics import change_topic

TOWEL = "Why is the towel so dusty"


def load_week(collection, day, limit=None):
    with snapshot() as connection:
        return load_period(connection, collection, Period.week_of(MONDAY + timedelta(day)), limit)


def test_a_week_ranks_its_stories_with_all_their_days_and_says_what_changed(collection):
    days = {
        6: {COMET: 50, BRIDGE: 40, OTTERS: 2},
        7: {TOWEL: 60, BRIDGE: 20, OTTERS: 2},
        8: {TOWEL: 60, OTTERS: 40, BRIDGE: 10},
        10: {OTTERS: 8},
    }
    heat = {(6, COMET): 9, (6, BRIDGE): 8, (7, BRIDGE): 5, (8, OTTERS): 20}  # the rest is not hot
    for day, topics in days.items():
        rank_day(collection, day, topics)
        for rank, text in enumerate(topics, 1):
            change_topic(
                day, rank, name=text.split()[1], is_hot=(day, text) in heat, heat=heat.get((day, text), 1)
            )
    link(collection)

    week = load_week(collection, 7)
    otters, bridge = week.stories
    assert (week.posts, week.previous_posts, week.hot_stories) == (200, 92, 2)
    assert (otters.name, otters.posts, otters.days, otters.hot_days) == ("pups", 50, 3, 1)
    assert otters.posts_by_day == [2, 40, None, 8, None, None, None]
    assert (otters.status, otters.began, otters.peak_day) == ("new", date(2025, 3, 18), date(2025, 3, 18))
    assert describe_course(bridge, week) == (
        "First noticed on Sun 16 Mar, peaked on Mon 17 Mar; 15% of all posts, down from 43%."
    )
    assert [(story.name, story.previous_rank, story.posts) for story in week.faded] == [("comet", 1, 0)]
    assert week.notices == [
        "There is no ranking for 19 Mar, 21 Mar, 22 Mar, 23 Mar.",
        "The period before has a ranking for only 1 of its 7 days.",
    ]

    rows = list(csv.DictReader(io.StringIO(render_csv(week))))
    assert [(row["name"], row["title"], row["posts"]) for row in rows] == [
        ("pups", OTTERS, "50"),
        ("bridge", BRIDGE, "30"),
    ]
    for text in (render_html(week), render_markdown(week)):
        assert f"“{OTTERS}”" in text and "was no. 1 with 50 posts, now none" in text and "towel" not in text
    assert render_html(week).count('<g class="line-') == 2

    assert [story.title for story in load_week(collection, 7, limit=9).stories] == [OTTERS, BRIDGE, TOWEL]
    assert {story.status for story in load_week(collection, 6).stories} == {None}  # nothing came before
    assert load_week(collection, 14) is None


def test_a_story_that_has_grown_has_not_faded_just_because_the_list_is_short(collection):
    for day, topics in {6: {COMET: 80, BRIDGE: 20}, 7: {OTTERS: 60, BRIDGE: 40}}.items():
        rank_day(collection, day, topics)
        for rank, (text, posts) in enumerate(topics.items(), 1):
            change_topic(day, rank, name=text.split()[1], is_hot=True, heat=posts)
    link(collection)
    week = load_week(collection, 7, limit=1)
    assert [story.name for story in (*week.stories, *week.faded)] == ["pups", "comet"]


def test_a_past_week_calls_a_story_by_the_name_that_a_later_and_bigger_day_gives_it(collection, home):
    def add_day(day, posts, name):
        rank_day(collection, day, {BRIDGE: posts})
        change_topic(day, 1, name=name)
        link(collection)
        publish()
        return (home / "reports" / "default" / f"week-{MONDAY}.html").read_text()

    assert "Cracks found" in add_day(6, 10, "Cracks found")
    page = add_day(7, 30, "Bridge closed")
    assert "Bridge closed" in page and "Cracks found" not in page


def test_a_quiet_week_says_so_and_a_name_stays_text(collection):
    for day in (0, 1):
        rank_day(collection, day, {TOWEL: 5})
        change_topic(day, 1, is_hot=False, name="<b>=1</b>")
    link(collection)
    assert "Nothing stands out" in render_html(load_week(collection, 0))
    listed = load_week(collection, 0, limit=1)
    assert "<b>=" not in render_html(listed) + render_markdown(listed)


@pytest.mark.parametrize(
    ("first", "last", "spelled"),
    [
        ("2025-03-10", "2025-03-10", "10 March 2025"),
        ("2025-03-10", "2025-03-16", "10 to 16 March 2025"),
        ("2025-03-31", "2025-04-06", "31 March to 6 April 2025"),
        ("2024-12-30", "2025-01-05", "30 December 2024 to 5 January 2025"),
    ],
)
def test_a_period_is_spelled_without_repeats(first, last, spelled):
    assert spell_period(Period(date.fromisoformat(first), date.fromisoformat(last))) == spelled
