from datetime import UTC, date, datetime

import pandas as pd
import pytest

from hottopic.errors import HottopicError
from hottopic.importing.containers.frames import read_frame
from hottopic.importing.options import ReadOptions


def test_rows_keep_their_order_and_bad_ones_their_position():
    frame = pd.DataFrame(
        {
            "id": [1, 2, 1, None, 5],
            "Content": pd.Series(["Fog", None, "Fog", "Sun\ud83d", "Rain"], list("vwxyz"), object),
            "time": pd.to_datetime(["2025-03-03 10:00"] * 4 + [None]).tz_localize("Europe/Paris"),
            "author": pd.Categorical(["ana"] * 5),
            "likes": pd.array([1, 2, None, 4, 5], "Int64"),
        },
        index=list("vwxyz"),
    )
    batch = read_frame(frame, ReadOptions())
    assert batch.posts["text"].to_pylist() == ["Fog", "Fog", "Sun\ufffd"]
    assert batch.posts["id"].to_pylist()[:2] == ["1", "1"]
    assert batch.posts["likes"].to_pylist() == [1, None, 4]
    assert batch.posts["created_at"][0].as_py() == datetime(2025, 3, 3, 9, tzinfo=UTC)
    assert batch.skipped["line"].to_pylist() == [1, 4]


def test_dates_in_a_named_index():
    frame = pd.DataFrame({"text": ["Fog"]}, index=pd.DatetimeIndex(["2025-03-03"], name="date"))
    assert read_frame(frame, ReadOptions()).posts["is_date_only"].to_pylist() == [True]


def test_a_frame_without_times_needs_a_day():
    frame = pd.DataFrame({"text": ["Fog"]})
    with pytest.raises(HottopicError, match="created_at"):
        read_frame(frame, ReadOptions())
    assert len(read_frame(frame, ReadOptions(day=date(2025, 3, 3))).posts) == 1
