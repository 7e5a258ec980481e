import csv
import io
import json
import re
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hottopic.report.formats import render_csv, render_html, render_json, render_markdown
from hottopic.report.markup import link_addresses
from hottopic.report.notices import list_notices
from hottopic.report.post_text import flatten
from hottopic.report.rendering import escape_markdown
from hottopic.report.wording import explain_heat
from hottopic.store.collections import Collection, create_collection
from hottopic.store.crawls.gaps import Gap, record_gap
from hottopic.store.database import transaction
from tests.made_up import MONDAY, NOON
from tests.ranked import BRIDGE, COMET, OTTERS, rank_day, report_of


def test_a_report_says_why_a_topic_is_hot_and_what_has_left(collection):
    for day in range(3):
        rank_day(collection, day, {BRIDGE: 10, OTTERS: 5}, others=35)
    rank_day(collection, 3, {OTTERS: 20, COMET: 5}, others=25)
    report = report_of(collection, 3)
    otters = report.topics[0]
    assert explain_heat(otters, report) == (
        "20 authors, 40% of the day's, up from 10%; its words are 9 times their usual rate."
    )
    assert (otters.previous_rank, [day.posts for day in otters.story]) == (2, [5, 5, 5, 20])
    assert otters.posts_by_hour == [0] * 12 + [20] + [0] * 11
    assert [(story.title, story.previous_rank, story.rank) for story in report.departures] == [
        (BRIDGE, 1, None)
    ]
    assert list_notices(report) == []
    assert json.loads(render_json(report))["share_in_no_topic"] == 0.5

    early = report_of(collection, 2)
    for render in (render_html, render_markdown, render_json, render_csv):
        assert "9 times" in render(report)
        assert "usual rate" not in render(early)
    assert "only 2 days of history" in render_html(early)


def test_gaps_quiet_days_and_days_in_progress_are_announced(collection, monkeypatch):
    monkeypatch.setattr(Collection, "today", lambda _: MONDAY)
    rank_day(collection, 0, {}, others=3)
    with transaction() as connection:
        record_gap(connection, collection, Gap("x", NOON, NOON + timedelta(hours=2), "the budget was spent"))
    for render in (render_html, render_markdown, render_json):
        written = render(report_of(collection, 0))
        assert "still in progress" in written
        assert "Nothing stands out" in written
        assert "missing between 12:00 and 14:00: the budget was spent" in written


@pytest.mark.parametrize(("day", "hours"), [(date(2025, 3, 30), 23), (date(2025, 10, 26), 25)])
def test_a_day_on_which_clocks_change_has_its_own_hours(database, day, hours):
    with transaction() as connection:
        paris = create_collection(connection, "paris", "Europe/Paris")
    number = (day - MONDAY).days
    rank_day(paris, number, {OTTERS: 3}, created_at=datetime(day.year, day.month, day.day, 20, tzinfo=UTC))
    report = report_of(paris, number)
    assert len(report.hours) == hours
    assert report.hours[report.posts_by_hour.index(3)].hour == report.topics[0].examples[0].created_at.hour


def test_posts_stay_text_in_markdown_and_csv(collection):
    text = '=HYPERLINK("x") <b>otters</b> | ![a](http://a.test/b)\n# zoo;@SUM(1) \x1b[2J'
    rank_day(collection, 0, {text: 3}, url="javascript:alert(1)", author="<i>me</i>")
    report = report_of(collection, 0)
    report = replace(report, topics=[replace(report.topics[0], name=text, title=text, keywords=["\t-1+1"])])

    page = MarkdownIt().enable("table").render(render_markdown(report))
    assert not any(mark in page for mark in ("<b>", "<i>", "<img", "<a ", "\x1b"))
    assert page.count("<td") == 4

    [row] = csv.DictReader(io.StringIO(render_csv(report)))
    assert row["title"].startswith("'=HYPERLINK") and row["name"] == row["title"]
    assert row["keywords"] == "'-1+1"
    assert ";'@SUM" in row["example"]


@settings(derandomize=True, deadline=None)
@given(st.text("\\`*_[]()<>#|~&!;:$a \n"))
def test_escaped_markdown_reads_as_it_was_written(text):
    [line] = MarkdownIt().enable("strikethrough").parseInline(escape_markdown(text))
    assert [(part.type, part.content) for part in line.children] in ([("text", flatten(text))], [])


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("see https://a.test/wiki/Mercury_(planet).", ["https://a.test/wiki/Mercury_(planet)"]),
        ("(at https://a.test/x)", ["https://a.test/x"]),
        (
            "https://a.test/wiki/北京 和 http://t.test/abc新款",
            ["https://a.test/wiki/北京", "http://t.test/abc"],
        ),
        ("cut https://a.test/lon… and http://t.…", []),
    ],
)
def test_links_in_posts_are_whole_or_no_links(text, links):
    assert re.findall('href="([^"]*)"', link_addresses(text)) == links
