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


def test_months_in_other_languages(read_times):
    ways = [
        *("13 de marzo de 2025, 14:05", "jue., 13 mar. 2025 2:05 p. m.", "13 de março de 2025 às 14h05"),
        *("quinta-feira, 13 de março de 2025 14:05", "jeudi 13 mars 2025 à 14 h 05", "13 mars 2025 14:05"),
        *(
            "Donnerstag, 13. März 2025 um 14:05 Uhr",
            "13. Mrz 25 14:05",
            "Kamis, 13 Maret 2025 pukul 21.05 WIB",
        ),
        *(
            "13 марта 2025 г., 14:05",
            "13 Mart 2025 14:05",
            "13 tháng 3 năm 2025 14:05",
            "13-Mar-2025 02:05PM",
        ),
    ]
    assert dict(zip(ways, read_times(table(*ways)), strict=True)) == dict.fromkeys(
        ways, "2025-03-13 14:05:00"
    )
    dates = ["mar, 1 abr 2025", "1 août 2025", "1 ago 2025", "1 Des 2025", "1 out. 2025"]
    assert [time[5:7] for time in read_times(table(*dates))] == ["04", "08", "08", "12", "10"]


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        *(
            ("中午11:30", "13 11:30"),
            ("中午12:30", "13 12:30"),
            ("中午1:30", "13 13:30"),
            ("凌晨12:30", "13 00:30"),
        ),
        *(
            ("晚上11:30", "13 23:30"),
            ("晚上12:30", "14 00:30"),
            ("傍晚6:30", "13 18:30"),
            ("下午13:30", "13 13:30"),
        ),
        *(("午後5時15分", "13 17:15"), ("12:30 AM", "13 00:30"), ("12:30 PM", "13 12:30")),
    ],
)
def test_the_half_of_the_day(read_times, clock, expected):
    assert read_times(table(f"2025年3月13日 {clock}"), source_timezone="UTC") == [f"2025-03-{expected}:00"]


@pytest.mark.parametrize(
    ("dates", "name", "expected"),
    [
        (["24-3-12"], "发布时间", "2024-03-12"),
        (["24/03/12"], "投稿日", "2024-03-12"),
        (["24-3-2"], "date", "2024-03-02"),
        (["24-3-12", "24-3-13"], "date", "2024-03-12"),
        (["12.03.24", "13.03.24"], "发布时间", "2024-03-12"),
        (["13-03-24"], "date", "2024-03-13"),
        (["25/03/24"], "date", "2024-03-25"),
        (["3/13/24"], "发布时间", "2024-03-13"),
        (["01/02/2025"], "fecha", "2025-02-01"),
    ],
)
def test_where_the_year_and_the_day_stand(read_times, dates, name, expected):
    assert read_times(table(*dates, name=name))[0] == expected


@pytest.mark.parametrize(
    ("written", "name"), [("24-03-12", "date"), ("13-03-24", "时间"), ("1/2/2025", "fecha")]
)
def test_an_order_that_nothing_settles_is_asked_for(read_times, written, name):
    with pytest.raises(HottopicError, match="created_at=NAME:day-first"):
        read_times(table(written, name=name))


def test_a_two_digit_year_is_settled_by_the_id_or_the_flag(read_times):
    assert read_times("mid,text,time\n5140187487146209,fog,25-3-03 19:01\n") == ["2025-03-03 11:01:00"]
    assert read_times(table("12-03-24"), is_year_first=True) == ["2012-03-24"]


def test_kana_make_a_date_japanese(read_times):
    rows = "text,{}\n{},{} 23:05\n"
    for name, day in [("time", "2025年3月13日(木)"), ("時間", "2025-03-13")]:
        assert read_times(rows.format(name, "フェリーが遅れた", day)) == ["2025-03-13 14:05:00"]
        assert read_times(rows.format(name, "渡輪の日常", day)) == ["2025-03-13 15:05:00"]


def test_an_ambiguous_zone_needs_the_flag(read_times):
    content = table(*["2025-03-13 19:35:00 IST"] * 3)
    with pytest.raises(HottopicError, match="--source-timezone"):
        read_times(content)
    assert read_times(content, source_timezone="Asia/Kolkata")[0] == "2025-03-13 14:05:00"


def link(moment):
    milliseconds = int(datetime.fromisoformat(moment + "Z").timestamp() * 1000)
    return f"https://x.com/ana/status/{(milliseconds - 1_288_834_974_657) << 22}"


def test_ids_in_links_show_the_zone_of_every_row(read_times):
    content = (
        f"id,text,time,url\n1,a,2025-03-28 11:00,{link('2025-03-28 10:00:40')}\n2,b,2025-03-28 15:00,\n"
        f"3,c,2025-04-02 12:00,{link('2025-04-02 10:00:00')}\n4,d,2025-04-02 16:00,https://news.test/1\n"
    )
    assert [time[5:16] for time in read_times(content)] == [
        "03-28 10:00",
        "03-28 14:00",
        "04-02 10:00",
        "04-02 14:00",
    ]
    assert read_times(content, source_timezone="UTC")[0] == "2025-03-28 11:00:00"


def test_a_weibo_link_shows_the_zone(read_times):
    content = "id,text,time,url\n1,fog,2025-03-03 20:01,https://weibo.com/77/PgRswtZ3r\n"
    assert read_times(content) == ["2025-03-03 11:01:00"]


def test_a_listening_tools_zone_may_show_late_in_the_file(read_times, small_blocks):
    rows = [f"2025-03-28 11:00:00,news {n},https://news.test/{n}" for n in range(30)]
    rows += [f"2025-03-28 11:00:00,tweet,{link('2025-03-28 10:00:00')}"]
    assert set(read_times("\n".join(["Date,Hit Sentence,URL", *rows]))) == {"2025-03-28 10:00:00"}


def test_the_link_of_a_thread_does_not_move_its_replies(read_times):
    times = ["2025-03-28 10:07:00", "2025-03-28 10:15:00", "2025-03-28 10:22:00"]
    rows = [f"{n},reply,{time},{link('2025-03-28 10:00:00')}" for n, time in enumerate(times)]
    assert read_times("\n".join(["id,text,time,url", *rows])) == times


def test_words_in_the_time_column_reach_no_message(read):
    words = "my secret plan for the 3 ferries of Dunmere"
    assert "secret" not in read(table("2025-03-03", words)).skipped["reason"][0].as_py()
    with pytest.raises(HottopicError, match="holds other text") as refusal:
        read(table(words))
    assert "secret" not in str(refusal.value)
