import random
from datetime import UTC, date, datetime, timedelta

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.posts import ORDER, POST_SCHEMA, assign_days, drop_duplicates, sort_posts, split_days
from tests.made_up import NOON, post, table


def test_the_copy_seen_last_wins_but_a_missing_count_hides_nothing():
    later = NOON + timedelta(hours=1)
    posts = table(
        post("1", "edited", likes=3, seen_at=later), post("2"), post("1", "first", likes=9, reposts=4)
    )
    kept = drop_duplicates(posts).select(["id", "text", "likes", "reposts"]).to_pylist()
    assert kept == [
        {"id": "1", "text": "edited", "likes": 3, "reposts": 4},
        {"id": "2", "text": "some words", "likes": None, "reposts": None},
    ]


def test_one_id_in_two_namespaces_is_two_posts():
    assert len(drop_duplicates(table(post("1"), post("1", namespace="weibo")))) == 2


copies = st.builds(
    post,
    st.sampled_from("abc"),
    st.sampled_from(["x", "y"]),
    likes=st.none() | st.integers(0, 3),
    seen_at=st.sampled_from([NOON, NOON + timedelta(1)]),
)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(copies, max_size=8), st.randoms())
def test_the_order_of_copies_changes_nothing(posts, random):
    shuffled = random.sample(posts, len(posts))
    assert drop_duplicates(table(*posts)).sort_by("id") == drop_duplicates(table(*shuffled)).sort_by("id")


def test_days_of_23_and_25_hours():
    for first, short_or_long, hours in [((3, 28), date(2025, 3, 30), 23), ((10, 24), date(2025, 10, 26), 25)]:
        start = datetime(2025, *first, tzinfo=UTC)
        hourly = table(*(post(str(hour), created_at=start + timedelta(hours=hour)) for hour in range(96)))
        assert len(dict(split_days(hourly, "Europe/Paris"))[short_or_long]) == hours


def test_a_post_with_only_a_date_keeps_it_in_every_zone():
    dated = table(post("1", created_at=datetime(2025, 3, 10, tzinfo=UTC), is_date_only=True))
    assert assign_days(dated, "America/Los_Angeles").to_pylist() == [date(2025, 3, 10)]


def test_threads_sort_posts_as_one_sort_does(monkeypatch):
    monkeypatch.setattr("hottopic.matrices.threads.MIN_VALUES_PER_THREAD", 1)
    monkeypatch.setattr(pa, "cpu_count", lambda: 3)
    draw = random.Random(0)
    times = [datetime(2025, 3, day, hour, tzinfo=UTC) for day in (1, 2) for hour in (0, 23)]
    rows = [
        {"id": str(row), "created_at": draw.choice(times), "text": draw.choice("abc"), "is_date_only": False}
        for row in range(40)
    ]
    posts = pa.Table.from_pylist(rows, POST_SCHEMA)
    expected = posts.sort_by([(name, "ascending") for name in ORDER])
    assert sort_posts(posts) == expected
    days = dict(split_days(posts, "Asia/Tokyo"))
    assert [day.day for day in days] == [1, 2, 3]
    assert pa.concat_tables(days.values()) == expected
