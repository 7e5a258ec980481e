"""`top`, `report`, `search`, `show` and `sql`"""

import csv
import io
import json
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.delivery.digest import compose_digest
from hottopic.delivery.weekly import compose_weekly_digest
from hottopic.errors import HottopicError
from hottopic.report.formats import FORMATS as ALL_FORMATS
from hottopic.report.gathering import load_report
from hottopic.report.periods.content import Period
from hottopic.report.periods.gathering import load_period
from hottopic.report.publishing import publish_site
from hottopic.store.database import snapshot
from tests.commands import call
from tests.made_up import MONDAY, select
from tests.ranked import BRIDGE, OTTERS, link, rank_day
from tests.stored_topics import add_side, change_topic

FORMATS = [kind for kind in ALL_FORMATS if kind != "xlsx"]


@pytest.fixture(autouse=True)
def two_days(collection):
    rank_day(collection, 0, {BRIDGE: 5, OTTERS: 3})
    rank_day(collection, 1, {OTTERS: 6}, url="https://example.test/1")
    link(collection)


def test_report_chooses_its_day_and_format():
    assert "<h1>Tuesday 11 March 2025</h1>" in call("report")
    first = json.loads(call("report --day 2025-03-10 --format json --limit 1"))
    assert [topic["title"] for topic in first["topics"]] == [BRIDGE]
    call("report --output day.CSV")
    assert Path("day.CSV").read_text("utf-8").startswith("\ufeffday,rank,")
    for line, cause in (
        ("--format pdf", "no format 'pdf'"),
        ("-o day.pdf", "cannot be written as .pdf"),
        ("-o week.XLSX --format csv", "cannot hold csv"),
        ("-o day.txt", "add --format"),
        ("--day 2020-01-01", "no ranking for 2020-01-01"),
    ):
        with pytest.raises(HottopicError, match=cause):
            call(f"report {line}")
    call("report -o day.txt --format md")
    call("report -o day.2025-03-11")
    assert sorted(path.name for path in Path().glob("*.*")) == ["day.2025-03-11", "day.CSV", "day.txt"]


def test_show_lists_the_story_that_search_found():
    [story] = json.loads(call("search otter --json"))
    assert story["title"] == OTTERS and story["title_author"] and story["name"] in call("search otter")
    shown = call(f"show {story['story_id']}")
    assert all(part in shown for part in ("Monday 10 March", "2025-03-11", "https://example.test/1"))
    [day] = json.loads(call(f"show {story['story_id']} --day 2025-03-11 --limit 5 --json"))
    assert [post["text"] for post in day["examples"]] == [OTTERS] * 5
    with pytest.raises(HottopicError, match="no story 999"):
        call("show 999")
    for words, cause in (("?!", "Give a word"), ("a " * 51, "at most 50")):
        with pytest.raises(HottopicError, match=cause):
            call(f"search {words}")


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


def test_top_shows_the_hot_topics_with_their_sides_unless_a_number_is_asked_for():
    change_topic(0, 1, name="Bridge repairs", is_promotion=True)
    change_topic(0, 2, name="Otter pups", is_hot=False)
    add_side(0, 1, "Detours", 4)
    shown = call("top --day 2025-03-10")
    assert all(
        part in shown
        for part in ("Bridge repairs  [promotion]", f"“{BRIDGE}” — a", "Detours (4 posts, 12:00–12:10)")
    )
    assert "Otter" not in shown
    assert "Otter pups  [not hot]" in call("top --day 2025-03-10 --limit 2")
    bridge, otters = json.loads(call("top --day 2025-03-10 --json"))
    assert (bridge["sides"][0]["name"], otters["name"]) == ("Detours", "Otter pups")


def test_neither_an_empty_day_nor_a_stray_one_is_the_latest(collection):
    rank_day(collection, 1, {OTTERS: 40})
    rank_day(collection, 2, {OTTERS: 3})
    rank_day(collection, 365, {}, others=1)
    select("update days set posts = 0 where day = %s returning 1", MONDAY + timedelta(2))
    assert "Tuesday 11 March 2025" in call("top")
    assert "Tuesday 11 March 2025" in call("report")


def test_a_post_that_is_restricted_after_the_ranking_is_quoted_nowhere():
    for day, rank in ((0, 2), (1, 1)):
        change_topic(day, rank, name="Zoo news")
    [story] = json.loads(call("search zoo --json"))
    lines = ["top", "top --json", "search zoo", "search zoo --json", f"show {story['story_id']}"]
    lines += [f"show {story['story_id']} --json", *(f"report --format {kind}" for kind in FORMATS)]
    lines += [f"report --week --format {kind}" for kind in FORMATS]
    assert all("pups born at" in " ".join(call(line).split()) for line in lines if line != "search zoo")
    select("update stored_posts set restriction = 'unquotable' where text = %s returning 1", OTTERS)
    for line in lines:
        assert "Zoo news" in call(line)
        assert "born at" not in call(line) and "example.test" not in call(line)
    assert "None of its posts may be quoted" in call(lines[4])


def test_a_handle_is_shown_in_place_of_an_opaque_author(collection):
    rank_day(
        collection,
        2,
        {f"{OTTERS}. They will be on show to all visitors from May.": 4},
        author="did:plc:x",
        handle="zoo.test",
    )
    link(collection)
    change_topic(2, 1, name="Newborns")
    [topic] = json.loads(call("top --json"))
    for line in (
        "top",
        f"show {topic['story_id']} --day 2025-03-12",
        *(f"report --format {kind}" for kind in FORMATS),
    ):
        assert "zoo.test" in call(line) and "did:plc" not in call(line)


def test_sql_keeps_text_as_text_unless_it_is_asked_for_raw_values():
    statement = (
        """select '=1+1' as "@a", -2 as b, '-inf'::float as c, '-7' as d, e'x\\r"y"' as e, null as f"""
    )

    def read(*flags):
        written = CliRunner().invoke(app, ["sql", statement, *flags], catch_exceptions=False).stdout_bytes
        return list(csv.reader(io.StringIO(written.decode(), newline="")))

    rest = ["-2", "-Infinity", "-7", 'x\r"y"', ""]
    assert read("--csv") == [["'@a", *"bcdef"], ["'=1+1", *rest]]
    assert read("--csv", "--raw") == [["@a", *"bcdef"], ["=1+1", *rest]]


def test_show_lists_no_repost_quote_or_copy_of_a_restricted_post():
    for id, change in (
        ("1-0", "restriction = 'unquotable', text = 'warned'"),
        ("1-1", "text = 'warned'"),
        ("1-2", "repost_of = '1-0'"),
        ("1-3", "quote_of = '1-0'"),
    ):
        select(f"update stored_posts set {change} where id = %s returning 1", id)
    [topic] = json.loads(call("top --json"))
    [day] = json.loads(call(f"show {topic['story_id']} --day 2025-03-11 --limit 9 --json"))
    assert sorted(post["id"] for post in day["examples"]) == ["1-4", "1-5"]


@pytest.mark.parametrize(
    ("flags", "first", "last"),
    [
        ("--week", "03-05", "03-11"),
        ("--week --day 2025-03-12", "03-10", "03-16"),
        ("--week --from 2025-03-09", "03-09", "03-15"),
        ("--from 2025-03-01", "03-01", "03-11"),
        ("--to 2025-03-10", "03-04", "03-10"),
        ("--from 2025-03-11 --to 2025-03-11", "03-11", "03-11"),
    ],
)
def test_the_flags_name_a_period(flags, first, last):
    report = json.loads(call(f"report {flags} --format json"))
    assert (report["first_day"], report["last_day"]) == (f"2025-{first}", f"2025-{last}")


def test_a_period_that_cannot_be_reported_is_refused():
    for flags, cause in (
        ("--from 2025-03-11 --to 2025-03-10", "--from is after --to"),
        ("--day 2025-03-10 --to 2025-03-11", "in one way"),
        ("--from 0001-01-01", "years 1900"),
        ("--from 1990-01-01", "ten years"),
        (
            "--from 2024-01-01 --to 2024-01-31",
            "no ranking from 2024-01-01 to 2024-01-31. It has rankings from",
        ),
    ):
        with pytest.raises(HottopicError, match=cause):
            call(f"report {flags}")


@pytest.mark.parametrize(("flags", "sheet"), [("", "Posts by hour"), ("--week", "Posts by day")])
def test_a_workbook_has_numbers_text_that_stays_text_and_a_chart(flags, sheet):
    change_topic(1, 1, name="{=1+1}", title="=HYPERLINK(A1)", keywords=["https://a.test"])
    call(f"report {flags} -o out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    header, *rows = book.worksheets[0].values
    [row] = [dict(zip(header, row, strict=True)) for row in rows if "{=1+1}" in row]
    assert (row["title"], row["posts"]) == ("=HYPERLINK(A1)", 9 if flags else 6)
    cells = [cell for page in book for line in page for cell in line]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    [chart] = book[sheet]._charts
    assert len(chart.series) == len(rows)


def test_a_written_headline_and_summary_are_shown_and_marked_everywhere(collection, home):
    [(headline_id,)] = select(
        """insert into headlines (collection_id, day, digest, post_keys, posts, headline, summary)
           values (%s, '2025-03-11', '', '{}', 6, 'Zoo has <b>pups', 'Three were born.')
           returning headline_id""",
        collection.collection_id,
    )
    change_topic(1, 1, name="Otter pups", headline_id=headline_id)
    [topic] = json.loads(call("top --json"))
    publish_site("default")
    with snapshot() as connection:
        week = load_period(connection, collection, Period.week_of(MONDAY))
        digest = compose_digest("default", MONDAY, load_report(connection, collection, MONDAY + timedelta(1)))
    reports = [f"report {period} --format {kind}" for period in ("", "--week") for kind in ("html", "md")]
    texts = [call(line) for line in ("top", f"show {topic['story_id']}", *reports)]
    texts += [
        digest.body,
        compose_weekly_digest(week).body,
        (home / "reports/default/stories.html").read_text(),
    ]
    for text in texts:
        assert re.search("(?s)Zoo has .*machine-written.*Otter pups.*Three were born.*machine-written", text)
    assert not any("<b>pups" in text for text in texts[2:])
    for line in (
        "top --json",
        *(f"report {period} --format {kind}" for period in ("", "--week") for kind in ("json", "csv")),
    ):
        assert "Zoo has <b>pups" in call(line) and "Three were born." in call(line)
