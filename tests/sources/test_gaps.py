from datetime import UTC, date, datetime

from hottopic.config.settings import Choices
from hottopic.store.collections import open_collection
from hottopic.store.crawls.gaps import Gap, list_gaps, record_gap
from hottopic.store.database import query, transaction
from tests.made_up import analyse, save, select, week_posts


def gap(first, last, source="x"):
    return Gap(source, *(datetime(2025, 3, day, hour, tzinfo=UTC) for day, hour in (first, last)), "spent")


def test_gaps_that_meet_are_joined_and_belong_to_local_days(database):
    with transaction() as connection:
        tokyo = open_collection(connection, "tokyo", Choices(timezone="Asia/Tokyo"))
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
