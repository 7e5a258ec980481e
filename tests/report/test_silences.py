from datetime import UTC, datetime, time, timedelta
from itertools import groupby
from random import Random

import pytest

from hottopic.delivery.digest import compose_digest
from hottopic.report.content import Coverage, Silence
from hottopic.report.coverage import CoverageReader
from hottopic.report.formats import render_html
from hottopic.report.gathering import load_report
from hottopic.report.hours import count_recalled_hours
from hottopic.report.notices import describe_coverage
from hottopic.report.silences import NEARBY_DAYS, Hour, find_silences
from hottopic.report.top import load_top
from hottopic.store.collections import update_collection
from hottopic.store.crawls.progress import end_crawl
from hottopic.store.database import snapshot, transaction
from hottopic.store.posts.loading import load_posts
from hottopic.tasks.publish import publish_reports
from tests.made_up import MONDAY, NOON, select
from tests.ranked import OTTERS, link, rank_day
from tests.stored_topics import change_posts

ROUND_THE_CLOCK = [3, 2, 1, 1, 1, 2, 4, 6, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 8, 8, 7, 6, 5, 4]
OFFICE = [0] * 9 + [1] * 8 + [0] * 7


def midnight(day):
    return datetime.combine(MONDAY + timedelta(day), time(), UTC)


def make_day(day, posts, shape, keep=lambda hours: True):
    """Draws the times of made-up posts, and keeps those whose time of day in hours passes `keep`."""
    random = Random(f"{day} {posts}")
    drawn = sorted(hour + random.random() for hour in random.choices(range(24), shape, k=posts))
    hours = []
    for hour, group in groupby(filter(keep, drawn), int):
        times = [midnight(day) + timedelta(hours=each) for each in group]
        hours.append(Hour(midnight(day) + timedelta(hours=hour), len(times), times[0], times[-1]))
    return hours


def find(hours, make_other=None, day=0):
    """Returns each silence's start and end, to the nearest hour."""
    others = [day + offset for offset in NEARBY_DAYS] if make_other else []
    nearby = {midnight(other).date(): make_other(other) for other in others}
    return [
        tuple(round((at - midnight(day)) / timedelta(hours=1)) for at in (each.starts_at, each.ends_at))
        for each in find_silences(hours, midnight(day), midnight(day + 1), nearby, UTC)
    ]


@pytest.mark.parametrize("has_history", [True, False])
@pytest.mark.parametrize(
    ("keep", "silences"),
    [
        (lambda hours: hours < 14.9, [(15, 24)]),
        (lambda hours: hours > 16, [(0, 16)]),
        (lambda hours: 16 < hours < 18, [(0, 16), (18, 24)]),
        (lambda hours: True, []),
    ],
)
def test_a_day_that_is_cut_off_is_found(keep, silences, has_history):
    history = (lambda day: make_day(day, 2000, ROUND_THE_CLOCK)) if has_history else None
    assert find(make_day(0, 2000, ROUND_THE_CLOCK, keep), history) == silences


def test_a_hole_and_a_cut_working_day_are_found():
    holed = make_day(0, 600, ROUND_THE_CLOCK, lambda hours: not 10 < hours < 15)
    assert find(holed, lambda day: make_day(day, 600, ROUND_THE_CLOCK)) == [(10, 15)]
    cut = make_day(0, 300, OFFICE, lambda hours: hours < 13)
    assert find(cut, lambda day: make_day(day, 300, OFFICE)) == [(13, 24)]


@pytest.mark.parametrize("shape", [ROUND_THE_CLOCK, OFFICE])
@pytest.mark.parametrize("posts", [8, 30, 120, 500])
def test_small_collections_and_office_hours_raise_no_alarm(shape, posts):
    def make(day):
        return make_day(day, posts // 8 if day % 7 > 4 else posts, shape)  # weekends are quiet

    assert [day for day in range(28) if find(make(day), make, day) or find(make(day), None, day)] == []


def test_several_silences_make_one_sentence():
    spans = [
        Silence(*(midnight(0) + timedelta(hours=at) for at in span)) for span in ((0, 6), (9, 12), (15, 24))
    ]
    assert describe_coverage(Coverage(MONDAY, [], [], spans)) == [
        "This day looks incomplete: its posts begin at 06:00 and break off from 09:00 to 12:00 "
        "and end at 15:00."
    ]


def test_closing_early_every_friday_raises_no_alarm():
    def make(day):
        return make_day(day, 400, OFFICE, lambda hours: day % 7 != 4 or hours < 13)

    assert find(make(4), make, 4) == []


@pytest.mark.filterwarnings("ignore:Artifact creation outside")
def test_the_notice_reaches_the_page_the_digest_and_top_and_outlives_the_posts(collection, prefect_server):
    def read_everywhere():
        with snapshot() as connection:
            report = load_report(connection, collection, MONDAY)
            notices = load_top(connection, collection, MONDAY).notices
        return [render_html(report), compose_digest("default", MONDAY, report).body, " ".join(notices)]

    rank_day(collection, 0, {OTTERS: 5}, others=889)
    link(collection)
    change_posts(
        "created_at = %s + substr(id, 3)::int * interval '1 minute'",
        midnight(0),
    )
    assert all("This day looks incomplete: its posts end at 14:53." in text for text in read_everywhere())

    with transaction() as connection:
        end_crawl(connection, collection, "bluesky", None, read_until=NOON)
    for text in read_everywhere():
        assert "Posts from bluesky since 12:00 are not all in yet." in text and "incomplete" not in text

    select("delete from crawls returning 1")
    publish_reports.fn("default")
    select("delete from stored_posts returning 1")
    select("update days set is_pruned = true returning 1")
    select("update analyses set published_at = null returning 1")
    assert all("its posts end at 14:53" in text for text in read_everywhere())


def test_hours_from_memory_are_those_of_the_database(collection):
    with transaction() as connection:
        collection = update_collection(connection, collection, timezone="Asia/Kolkata")
    rank_day(collection, 0, {OTTERS: 30})
    change_posts("created_at = created_at - post_key * interval '7 min', is_date_only = post_key = 3")
    with snapshot() as connection:
        load_posts(connection, collection, MONDAY)
        stored = CoverageReader(connection, collection).read_hours({MONDAY})
        assert count_recalled_hours(connection, collection, MONDAY) == stored and len(stored[MONDAY]) == 4
