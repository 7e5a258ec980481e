from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.config.options import Options
from hottopic.pipeline.batches import BATCH_DAYS, BATCH_POSTS, SMALL_DAY_POSTS, DayBatch, batch_days

FIRST = date(2025, 3, 1)


def single(number, posts, method="peaks"):
    return DayBatch([FIRST + timedelta(number)], Options(method), posts)


def count_days(*sizes):
    return [len(batch.days) for batch in batch_days([single(*each) for each in enumerate(sizes)])]


def test_small_days_share_a_task_and_large_ones_keep_their_own():
    assert count_days(4, 4, 500_000, 4, 4, 4, 20_000, 20_000, 4) == [2, 1, 3, 1, 1, 1]
    assert count_days(*[4] * 250) == [100, 100, 50]


def test_the_open_days_of_a_scheduled_run_stay_single():
    assert count_days(4, 4, 4) == [1, 1, 1]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(
        st.builds(single, st.integers(0, 9), st.sampled_from([4, 9_000, 60_000]), st.sampled_from("ab")),
        max_size=30,
    )
)
def test_each_day_keeps_its_place_and_its_options(singles):
    batches = batch_days(singles)
    assert [(day, batch.options) for batch in batches for day in batch.days] == [
        (each.days[0], each.options) for each in singles
    ]
    assert sum(batch.posts for batch in batches) == sum(each.posts for each in singles)
    for batch in filter(lambda batch: batch.is_shared, batches):
        assert batch.days == sorted(set(batch.days))
        assert batch.posts <= min(BATCH_POSTS, SMALL_DAY_POSTS * len(batch.days))
        assert len(batch.days) <= BATCH_DAYS
