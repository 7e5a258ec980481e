"""What the first page lists, and that all of it is true."""

import csv
import io
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from hottopic.cli.terminal import print_top
from hottopic.delivery.digest import compose_digest
from hottopic.report.formats import render_csv, render_html, render_json, render_markdown
from hottopic.report.publishing import publish_site
from hottopic.report.top import load_top
from hottopic.report.wording import cite_title, explain_heat, label_topic
from hottopic.store.alerts.tables import raised_alerts
from hottopic.store.database import snapshot, transaction
from tests.made_up import NOON, select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day, report_of
from tests.stored_topics import add_side, change_topic

TOWEL = "Why is the towel so dusty"


@pytest.fixture
def render_all(collection, capsys):
    """Returns the report as a page, as Markdown, as a digest and on the terminal, each as plain text."""

    def render(report):
        with snapshot() as connection:
            print_top(load_top(connection, collection, report.day))
        page = re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", render_html(report))
        digest = compose_digest("default", report.day, report).body
        return [
            " ".join(text.split())
            for text in (page, render_markdown(report), digest, capsys.readouterr().out)
        ]

    return render


def test_a_topic_has_its_name_its_quotation_and_its_sides(collection, render_all):
    rank_day(collection, 0, {OTTERS: 9, BRIDGE: 5}, author="ana")
    change_topic(0, 1, name="Otter pups")
    change_topic(0, 2, name="Bridge", title="bridge, repairs", title_post=None, is_promotion=True)
    add_side(0, 1, "Naming", 5, (60, 61, 70))
    add_side(0, 1, "Birth", 3)
    report = report_of(collection, 0)
    for text in render_all(report):
        assert re.search(f"Otter pups.*“{OTTERS}” (— )?ana", text)
        assert re.search(r"Birth\W+3 posts, 12:00–12:10.*Naming\W+5 posts, 13:00–13:10", text)
        assert "bridge, repairs" in text and "“bridge, repairs" not in text
        assert "promotion" in text
    assert [topic["name"] for topic in json.loads(render_json(report))["topics"]] == ["Otter pups", "Bridge"]
    row, _ = csv.DictReader(io.StringIO(render_csv(report)))
    assert (row["name"], row["title"], row["title_author"]) == ("Otter pups", OTTERS, "ana")
    assert row["sides"] == "Birth (3 posts, 12:00–12:10) | Naming (5 posts, 13:00–13:10)"


def test_there_is_no_filler_but_the_big_running_stories_are_listed(collection, render_all):
    rank_day(collection, 0, {BRIDGE: 40, COMET: 9, TOWEL: 3})
    change_topic(0, 1, name="Bridge repairs")
    change_topic(0, 2, name="Green comet")
    change_topic(0, 3, is_hot=False)
    rank_day(collection, 1, {OTTERS: 30, BRIDGE: 20, TOWEL: 3})
    change_topic(1, 2, name="A smaller day", is_hot=False)
    change_topic(1, 3, is_hot=False)
    report = report_of(collection, 1)
    assert [topic.title for topic in report.topics] == [OTTERS]
    assert [(story.name, story.posts) for story in report.running_stories] == [("Bridge repairs", 20)]
    page, markdown, *_ = texts = render_all(report)
    for text in texts:
        assert re.search("Still running.*Bridge repairs.*fading.*hot on 10 Mar", text)
        assert "towel" not in text.lower()
    for text in (page, markdown):
        assert re.search(r"Left the top ten\W+Green comet\W+was no. 2, now gone", text)
    assert "hot topic 1 " in page
    assert len(report_of(collection, 1, limit=3).topics) == 3


def test_a_row_names_the_story_that_it_continues_under_other_words(collection, render_all):
    for day, name in enumerate(("Harbour works", "Millstone closed", "Harbour traffic")):
        rank_day(collection, day, {BRIDGE: 9 - day})
        change_topic(day, 1, name=name)
    assert all("continues “Harbour works”" in text for text in render_all(report_of(collection, 1))[:2])
    assert not any("continues" in text for text in render_all(report_of(collection, 2)))


@pytest.mark.parametrize(("keyword", "listed"), [("flight", 0), ("Flight", 1)])
def test_one_ordinary_word_that_was_never_hot_is_no_running_story(collection, keyword, listed):
    for day in (0, 1):
        rank_day(collection, day, {BRIDGE: 20})
        change_topic(day, 1, name="Flight", keywords=[keyword], is_hot=False)
    assert len(report_of(collection, 1).running_stories) == listed


def test_a_title_that_is_left_out_takes_its_author_with_it():
    assert cite_title({"name": "Otter pups", "title": "otter pups", "title_author": "ana"}) == ""


def test_neither_chatter_nor_one_account_is_a_running_story(collection):
    for day in (0, 1):
        rank_day(collection, day, {BRIDGE: 40, COMET: 30, TOWEL: 10}, others=220)
        for rank in (1, 2, 3):
            change_topic(day, rank, is_hot=False)
    change_topic(1, 2, authors=1)
    assert [story.title for story in report_of(collection, 1).running_stories] == [BRIDGE]


def test_posts_that_name_no_authors_are_counted_as_posts(collection, render_all):
    rank_day(collection, 0, {OTTERS: 10}, others=90, author=None)
    rank_day(collection, 1, {OTTERS: 40}, others=60, author=None)
    report = report_of(collection, 1)
    assert explain_heat(report.topics[0], report) == "40 posts, 40% of the day's, up from 10%."
    for text in render_all(report):
        assert "author" not in text.lower() and "None" not in text
    assert "None" not in render_csv(report)


def test_labels_and_reasons_agree_with_each_other(collection):
    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 5})
    first, report = report_of(collection, 0), report_of(collection, 1)
    assert label_topic(first.topics[0], first) == []  # on the first day, "new" says nothing
    for status, was, now, label in (
        ("steady", 24, 1, "steady"),
        ("rising", 4, 1, "rising ▲3"),
        ("rising", 1, 4, "rising"),
        ("rising", 116, 1, "rising"),
        ("fading", 1, 4, "fading ▼3"),
        ("fading", 4, 1, "fading"),
        ("new", 9, 1, "new"),
    ):
        assert label_topic(replace(report.topics[0], status=status, previous_rank=was, rank=now), report) == [
            label
        ]
    for lift, ending in (
        (1.2, "of the day's."),
        (21.3, "21 times their usual rate."),
        (4e3, "over 100 times their usual rate."),
    ):
        assert explain_heat(replace(report.topics[0], lift=lift), report).endswith(ending)


def test_the_stories_page_has_all_of_a_storys_days_and_its_best_rank(collection, home):
    rank_day(collection, 0, {OTTERS: 4})
    rank_day(collection, 1, {BRIDGE: 30, OTTERS: 20})
    link(collection)
    change_topic(0, 1, name="A small day", is_hot=False)
    change_topic(1, 2, name="Otter pups")
    publish_site("default")
    row = (home / "reports/default/stories.html").read_text().partition("Otter pups")[2].split("</tr>")[0]
    assert re.findall('href="([^"]*)"', row) == ["2025-03-10.html", "2025-03-11.html#topic-2"]
    assert re.findall(r'class="number[^>]*>(\d+)', row) == ["1", "24"]


def test_a_day_shows_its_own_alerts(collection, render_all):
    rank_day(collection, 0, {OTTERS: 5})
    keys = [key for (key,) in select("select post_key from stored_posts")]
    for name, at in (("Otter news", NOON + timedelta(minutes=30)), ("Later news", NOON + timedelta(1))):
        alert = {
            "at": at,
            "since": NOON,
            "name": name,
            "voices": 5,
            "authors": 5,
            "lift": 31.0,
            "held": "quiet hours",
        }
        alert |= {"is_update": True, "terms": [], "weights": [], "post_keys": keys, "first_posts": keys[:1]}
        with transaction() as connection:
            connection.execute(raised_alerts.insert().values(collection_id=collection.collection_id, **alert))
    report = report_of(collection, 0)
    for text in render_all(report)[:2]:
        assert re.search(
            "12:30.*Otter news.*grown.*not sent: quiet hours.*5 people since 12:00; these words are 31 times",
            text,
        )
        assert "Later news" not in text
    [alert] = json.loads(render_json(report))["alerts"]
    assert (alert["story_id"], alert["first_posts"][0]["text"]) == (report.topics[0].story_id, OTTERS)
