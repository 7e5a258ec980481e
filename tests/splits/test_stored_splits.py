import json
import re
from datetime import datetime
from itertools import permutations
from pathlib import Path

import pytest

from hottopic.cli.commands.report import report
from hottopic.cli.commands.show import show
from hottopic.cli.commands.top import top
from hottopic.config.choices import Choices
from hottopic.delivery.weekly import compose_weekly_digest
from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.intake.files import store_file
from hottopic.pipeline.collections import open_collection
from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.report.publishing import publish_site
from hottopic.store.collections import create_collection
from hottopic.store.database import snapshot
from tests.corrections.shortcuts import correct, story_of
from tests.made_up import analyse, select
from tests.ranked import BRIDGE, OTTERS, link, rank_day
from tests.store.posts.shortcuts import change, forget_author, list_tables_holding, prune, run, write

MARKUP = "<b>Sky's %s"
TUESDAY = datetime(2025, 3, 11)


@pytest.fixture
def brands(collection):
    """On two days, 18 of the 20 on otters are of Acme, and 11 of the 12 on the bridge of the other brand."""
    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 20, BRIDGE: 12}, others=30)
    link(collection)
    select(
        """update stored_posts set likes = 1, fields = jsonb_build_object('brand',
               case when split_part(id, '-', 2)::int between 2 and 20 then 'Acme' else %s end)::text
           returning 1""",
        MARKUP,
    )
    select("update stored_posts set fields = replace(fields, '\": \"', '\":\"') returning 1")
    Path("hottopic.toml").write_text('[collections.default]\nsplit_by = "brand"')
    return open_collection("default", Choices())


def read_json(capsys, command, **flags):
    command(**flags)
    return json.loads(capsys.readouterr().out)


def test_the_split_is_in_sql_top_and_on_the_pages(brands, home, capsys):
    in_sql = select(
        "select value, posts, share from topic_splits where day = %s and rank = 1 order by 2", TUESDAY
    )
    assert in_sql == [(MARKUP, 2, 0.1), ("Acme", 18, 0.9)]
    [otters, _] = read_json(capsys, top, as_json=True)
    assert [(part["value"], part["posts"], part["share"]) for part in otters["splits"]] == in_sql[::-1]
    top()
    assert "mostly Acme" in capsys.readouterr().out
    publish_site("default")
    for name in ("2025-03-11.html", "week-2025-03-10.html"):
        page = (home / "reports" / "default" / name).read_text()
        assert "mostly Acme" in page and "mostly &lt;b&gt;Sky" in page and "<b>Sky" not in page
    story = (home / "reports" / "default" / f"story-{story_of(OTTERS)}.html").read_text()
    assert (
        re.search(r"(?s)How it splits.*Acme.*90%.*&lt;b&gt;Sky.*10%.*mostly Acme", story)
        and "<b>Sky" not in story
    )
    show(story_of(OTTERS))
    assert "Split: mostly Acme" in capsys.readouterr().out
    with snapshot() as connection:
        week = load_period(connection, brands, Period.week_of(TUESDAY.date()))
    assert "mostly Acme" in compose_weekly_digest(week).paragraphs[1]


def test_the_report_names_what_is_said_of_one_group(brands, capsys):
    [comparison] = read_json(capsys, report, kind="json", week=True)["comparisons"]
    own = {
        group["value"]: [story["story_id"] for story in group["stories"]] for group in comparison["groups"]
    }
    assert own == {"Acme": [story_of(OTTERS)], MARKUP: []}  # the bridge's z is only 2.6
    report(kind="md")
    assert "(18 posts: 95% of this group, 4.7% of the others)" in capsys.readouterr().out


def test_top_and_report_can_be_limited_to_one_value(brands, capsys):
    before = read_json(capsys, report, kind="json")
    listed = read_json(capsys, top, as_json=True, only=f"Brand={MARKUP.upper()}")
    figures = [
        (each["rank"], each["story_id"], each["posts"], each["authors"], each["is_hot"]) for each in listed
    ]
    assert figures == [(1, story_of(BRIDGE), 11, 11, True), (2, story_of(OTTERS), 2, 2, False)]

    day = read_json(capsys, report, kind="json", only="brand=acme")
    assert (day["posts"], day["authors"], sum(day["posts_by_hour"])) == (19, 19, 19)
    [otters] = day["topics"]
    assert (otters["posts"], otters["engagement"], otters["previous_rank"]) == (18, 18, 1)
    assert otters["examples"] and not {"a0", "a1"} & {post["author"] for post in otters["examples"]}
    assert "Only posts with brand = Acme are counted." in day["notices"]
    week = read_json(capsys, report, kind="json", week=True, only="brand=Acme")
    assert (week["posts"], [story["posts"] for story in week["stories"]]) == (38, [36])
    latest = read_json(capsys, top, as_json=True, last="3h", only="brand=Acme")
    assert [each["posts"] for each in latest] == [18]
    assert read_json(capsys, report, kind="json") == before


@pytest.mark.parametrize(
    ("only", "cause"), [("brand", "COLUMN=VALUE"), ("a=b", "from: brand"), ("brand=b", "Acme")]
)
def test_an_unknown_column_or_value_is_refused_with_the_choices(brands, only, cause):
    with pytest.raises(HottopicError, match=cause):
        top(only=only)


def test_a_split_follows_a_merge(brands):
    correct("merge", story_of(OTTERS), story_of(BRIDGE))
    assert select("select posts from topic_splits where day = %s order by 1", TUESDAY) == [(13,), (19,)]


def write_column(name, column, value, day=0):
    rows = (f"a81f3c9d27b{n},2025-03-10 10:00,otter pups {n},user{n},{value}{n}" for n in range(3))
    return write(name, "\n".join([f"id,created_at,text,author,{column}", *rows]), day)


def test_the_order_of_imports_does_not_matter(database):
    files = [
        (write_column("a.csv", "brand", "old"), "brand"),
        (write_column("b.csv", "brand", "new", day=1), "brand"),
        (write_column("c.csv", "mood", "glad"), "mood"),
    ]
    for number, order in enumerate(permutations(files)):
        collection = change(create_collection, f"c{number}")
        for path, column in order:
            change(store_file, collection, path, ReadOptions(keep=[column]))
    assert select("select fields, count(*) from posts where author = 'user0' group by 1") == [
        ({"brand": "new0", "mood": "glad0"}, 6)
    ]


def test_a_column_can_be_added_later_and_goes_with_its_post(collection):
    first, second = write_column("a.csv", "brand", "zanzibar"), write_column("b.csv", "mood", "xylophone")
    run(first)
    analyse()
    assert run(first, keep=["brand"]) + run(first) == [True, False]
    run(second, keep=["mood"])
    assert analyse() == {}
    assert list_tables_holding("zanzibar0") and list_tables_holding("xylophone0")
    forget_author("user0")
    assert list_tables_holding("zanzibar0|xylophone0") == []
    analyse()
    prune(collection)
    assert list_tables_holding("zanzibar|xylophone") == []
