from datetime import timedelta

import pytest

from hottopic.store.analyses.days import find_first_open_day
from hottopic.store.analyses.latest import drop_strays
from hottopic.store.database import snapshot
from tests.made_up import MONDAY, NOON, post, save, week_posts


@pytest.mark.parametrize(
    ("sizes", "latest"),
    [
        ({0: 300, 1: 300, 366: 1}, 1),
        ({0: 300, 1: 300, 30: 2, 31: 1, 366: 1}, 1),
        ({0: 20, 365: 1}, 0),
        ({0: 300, 1: 300, 2: 1}, 2),  # an export that runs just past midnight
        ({0: 5000, 30: 60}, 30),  # a small crawl after a large import
        ({0: 4, 3: 2, 9: 6, 20: 1}, 20),  # one account's archive
    ],
)
def test_only_tiny_days_after_a_gap_are_strays(sizes, latest):
    kept = drop_strays([(MONDAY + timedelta(day), posts) for day, posts in sizes.items()])
    assert kept[-1] == MONDAY + timedelta(latest)


def test_a_row_dated_a_year_late_closes_no_day(collection):
    save(collection, *week_posts(5, 6), post("typo", created_at=NOON + timedelta(371)))
    with snapshot() as connection:
        assert find_first_open_day(connection, collection) == MONDAY + timedelta(4)
