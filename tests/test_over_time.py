from datetime import timedelta

import pytest

import hottopic
from tests.alerts.stream import burst
from tests.made_up import NOON


def detect(times):
    """Analyse one made-up story as a whole, with ten posts at each of the times."""
    posts = burst(NOON, 10 * len(times))
    rows = [
        {"id": post["id"], "text": post["text"], "created_at": times[n // 10]} for n, post in enumerate(posts)
    ]
    return hottopic.detect(rows, whole=True)


def list_starts(found, every=None):
    return [f"{start:%m-%d}" for start in found.over_time(every=every).index]


def test_weeks_and_months_are_those_of_the_calendar():
    found = detect(["2025-03-30 12:00", "2025-03-31 12:00"])
    assert list_starts(found, "ME") == list_starts(found, "M") == ["03-01"]
    assert list_starts(found, "W") == ["03-24", "03-31"]
    assert list_starts(found, "W-SUN") == ["03-30"]
    assert list_starts(found, timedelta(hours=12)) == ["03-30", "03-31", "03-31"]
    for bad in ({"every": "0h"}, {"every": 5}, {"limit": -1}):
        with pytest.raises(hottopic.HottopicError):
            found.over_time(**bad)


def test_posts_with_only_dates_are_counted_by_the_day():
    assert list_starts(detect(["2025-03-10", "2025-03-11"])) == ["03-10", "03-11"]


def test_posts_without_a_time_do_not_stretch_the_rows_to_today():
    assert list_starts(detect(["2025-03-10", "2025-03-11", None])) == ["03-10", "03-11"]
    assert len(list_starts(detect([None]))) == 1
    assert detect(["2025-03-10", None]).assignments["day"].isna().tolist() == [False] * 10 + [True] * 10
