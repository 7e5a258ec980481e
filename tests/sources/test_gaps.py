from datetime import UTC, date, datetime

import pytest

from hottopic.store.collections import create_collection
from hottopic.store.crawls.gaps import Gap, close_gaps, list_gaps, record_gap
from hottopic.store.crawls.local_days import find_start
from hottopic.store.database import query, transaction
from tests.made_up import analyse, save, select, week_posts


def gap(first, last, source="x"):
    return Gap(source, *(datetime(2025, 3, day, hour, tzinfo=UTC) for day, hour in (first, last)), "spent")


def test_gaps_that_meet_are_joined_and_belong_to_local_days(database):
    with transaction() as connection:
        tokyo = create_collection(connection, "tokyo", "Asia/Tokyo", "peaks")
        other = gap((10, 13), (10, 15), "weibo")  # ends at midnight
        for each in (gap((10, 12), (10, 14)), gap((10, 16), (10, 18)), other, gap((10, 14), (10, 16))):
            record_gap(connection, tokyo, each)
        joined = gap((10, 12), (10, 18))
        assert list_gaps(connection, tokyo) == [joined, other]
        by_day = [list_gaps(connection, tokyo, date(2025, 3, day)) for day in (9, 10, 11)]
        assert by_day == [[], [joined, other], [joined]]


def test_a_gap_has_its_days_pages_written_again(collection):
    save(collection, *week_posts(0)[:20], *week_posts(1)[:20])
    analyse()
    with transaction() as connection:
        query(connection, "update analyses set published_at = now()")
        record_gap(connection, collection, gap((11, 3), (11, 4)))
    assert select("select day from analyses where published_at is null") == [(date(2025, 3, 11),)]


def test_a_gap_that_is_filled_in_the_middle_becomes_two(collection):
    with transaction() as connection:
        record_gap(connection, collection, gap((10, 1), (10, 9)))
        for filled in (gap((10, 3), (10, 5)), gap((10, 9), (10, 12))):
            close_gaps(connection, collection, "x", filled.starts_at, filled.ends_at)
        assert list_gaps(connection, collection) == [gap((10, 1), (10, 3)), gap((10, 5), (10, 9))]


@pytest.mark.parametrize("zone", ["US/Eastern", "CET"])
def test_postgresql_is_never_given_the_name_of_a_zone(database, zone):
    """Some builds lack the first name, and all take the second for an offset with no summer time."""
    with transaction() as connection:
        collection = create_collection(connection, "summer", zone, "peaks")
        start = find_start(collection, date(2025, 7, 10))
        first_minute = Gap("x", start, start.replace(minute=1), "spent")
        record_gap(connection, collection, first_minute)
        assert [list_gaps(connection, collection, date(2025, 7, day)) for day in (9, 10)] == [
            [],
            [first_minute],
        ]
