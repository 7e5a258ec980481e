from datetime import UTC, date, datetime, timedelta, timezone

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.errors import HottopicError
from hottopic.importing.containers.frames import read_frame
from hottopic.importing.options import ReadOptions

CRAWL = datetime(2025, 1, 2, 12)


def table(*times, name="created_at"):
    return f"text\t{name}\n" + "".join(f"post {number}\t{time}\n" for number, time in enumerate(times))


@pytest.fixture
def read_times(read_rows):
    return lambda content, **options: [post["time"] for post in read_rows(content, **options)]


def test_ways_to_write_one_moment(read_times):
    ways = [
        *(
            "2025-03-13T14:05:00Z",
            "2025-03-13 14:05",
            "2025-03-13T14:05:00.123456789+00:00",
            "2025/3/13 14:05",
        ),
        *(
            "2025-03-13 06:05:00 -0800",
            "2025-03-13T19:35+05:30",
            "2025-03-13 14:05:00 +0000 UTC",
            "2025-03-13 16:05+02",
        ),
        *("Thu Mar 13 14:05:00 +0000 2025", "Thu Mar 13 07:05:00 PDT 2025", "Thu, 13 Mar 2025 14:05:00 GMT"),
        *(
            "Mar 13, 2025 · 2:05 PM UTC",
            "2:05 PM - 13 Mar 2025",
            "March 13th, 2025 at 2:05pm",
            "3/13/25 2:05 PM",
        ),
        *("Thu Mar 13 2025 22:05:00 GMT+0800 (China Standard Time)", "13.03.2025 14:05", "13-03-2025 14:05"),
        *(
            "1741874700",
            "1741874700000",
            "1741874700.0",
            "1741874700000000000",
            "20250313140500",
            "45729.586805556",
        ),
        *("20250313T140500Z", "２０２５-03-13\u00a014：05", "2025-03-13 14:05:00,000"),
    ]
    assert dict(zip(ways, read_times(table(*ways)), strict=True)) == dict.fromkeys(
        ways, "2025-03-13 14:05:00"
    )


def test_chinese_times_are_beijing_times(read_times):
    ways = [
        "2025年3月13日 22:05",
        "2025年03月13日22时05分",
        "25年3月13日 下午10:05",
        "2025年3月13日 星期四 22:05",
    ]
    assert read_times(table(*ways)) == ["2025-03-13 14:05:00"] * 4
    assert read_times(table("2025-03-13 22:05", name="发布时间")) == ["2025-03-13 14:05:00"]


def test_a_date_stays_a_date_in_any_zone(read_times):
    ways = ["2025-03-02", "02.03.2025", "2 Mar 2025", "20250302", "2025年3月2日"]
    assert read_times(table(*ways), source_timezone="Asia/Tokyo") == ["2025-03-02"] * 5


def test_the_zone_comes_from_the_flag_or_the_column_name(read_times):
    times = ["2025-07-01 12:00", "2025-01-01 12:00", "2025-03-09 02:30", "2025-01-01 12:00Z"]
    assert read_times(table(*times), source_timezone="America/New_York") == [
        *("2025-07-01 16:00:00", "2025-01-01 17:00:00", "2025-03-09 07:00:00", "2025-01-01 12:00:00")
    ]
    assert read_times(table(times[1], name="Date (EST)")) == ["2025-01-01 17:00:00"]


def test_a_date_and_a_time_in_two_columns(read_times):
    assert read_times("Date,Time,Text\n2025-03-13,14:05,a\n2025-03-13,,b\n") == [
        "2025-03-13 14:05:00",
        "2025-03-13",
    ]


def test_a_whole_time_beats_a_date_and_a_date_beats_a_word(read_times):
    content = (
        "date,time,text\n2025-03-13,2025-03-13 14:05,a\n2025-03-13,noon,b\n2025-03-13 00:00:00,2:05 PM,c\n"
    )
    assert read_times(content) == ["2025-03-13 14:05:00", "2025-03-13", "2025-03-13 14:05:00"]


def test_day_and_month_are_ordered_by_the_whole_file(read_times, small_blocks):
    assert read_times(table(*["01/02/2025"] * 60, "13/02/2025"))[0] == "2025-02-01"
    assert read_times(table("01/02/2025", "02/13/2025"))[0] == "2025-01-02"


def test_an_ambiguous_date_is_not_guessed(read_times):
    with pytest.raises(HottopicError, match=r"'01/02/2025' may be 2025-02-01 or 2025-01-02.*day-first"):
        read_times(table("01/02/2025", "03/03/2025"))
    assert read_times(table("01/02/2025"), is_day_first=True) == ["2025-02-01"]


def test_times_that_count_back_need_the_crawl_time(read_times):
    content = table(
        "刚刚", "27分钟前", "2小时前", "今天 09:00", "昨天 10:18", "01-01", "12月30日 08:00", "3天前"
    )
    with pytest.raises(HottopicError, match="--collected-at"):
        read_times(content)
    assert read_times(content, collected_at=CRAWL) == [
        *("2025-01-02 04:00:00", "2025-01-02 03:33:00", "2025-01-02 02:00:00", "2025-01-02 01:00:00"),
        *("2025-01-01 02:18:00", "2025-01-01", "2024-12-30 00:00:00", "2024-12-30"),
    ]


def test_where_a_missing_year_is_found(read_times):
    content = table("04月09日")
    assert read_times(content, name="crawl_20230410220306.csv") == ["2023-04-09"]
    assert read_times(content, name="2023-04-01.csv") == ["2023-04-09"]
    assert read_times("#渡轮#\t查询时间：2022-12-17 23:10\n" + content) == ["2022-04-09"]
    assert read_times("内容,时间,爬取时间\n雾,04月09日,2021-05-01 10:00\n") == ["2021-04-09"]
    assert read_times(table("01-05", "2019-12-28")) == ["2020-01-05", "2019-12-28"]
    with pytest.raises(HottopicError, match="--collected-at"):
        read_times(table("05-18", "05-19", "05-20", "2020-05-01"))


def test_posts_without_a_time_need_a_day(read_times):
    with pytest.raises(HottopicError, match="--day"):
        read_times("text,user_created\nfog,2011-01-01\n")
    assert read_times("text\nfog, then sun\n", day=date(2025, 3, 3)) == ["2025-03-03"]


def test_bad_times_are_skipped_with_their_reason(read):
    bad = [
        "2025-02-30",
        "2025-03-03 25:00",
        "soon",
        "March 2025",
        "0",
        "1970-01-01",
        "2999-01-01",
        "1.74E+12",
        "",
    ]
    batch = read(table("2025-03-03T10:00:00Z", *bad, "yesterday"))
    assert len(batch.posts) == 1
    assert batch.skipped["line"].to_pylist() == list(range(3, 13))
    assert batch.skipped["reason"][0].as_py() == "the time cannot be read as a date"


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.datetimes(datetime(2001, 1, 1), datetime(2025, 1, 1)), min_size=1, max_size=9),
    st.integers(-48, 56),
    st.sampled_from(["%a %b %d %H:%M:%S %z %Y", "%Y/%m/%d %I:%M:%S %p %z", "%d.%m.%Y %H:%M:%S%z"]),
)
def test_written_times_come_back(moments, quarters, layout):
    moments = [moment.replace(microsecond=0, tzinfo=UTC) for moment in moments]
    written = [
        moment.astimezone(timezone(timedelta(minutes=15 * quarters))).strftime(layout) for moment in moments
    ]
    batch = read_frame(pd.DataFrame({"text": "fog", "time": written}), ReadOptions())
    assert batch.posts["created_at"].to_pylist() == moments
