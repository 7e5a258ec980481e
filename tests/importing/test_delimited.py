import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hottopic.errors import HottopicError

TIME = "2025-03-03T10:00:00Z"
CLEAN = f'id,created_at,text\n1,{TIME},"Fog, café"\n2,{TIME},Sun\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("é", "e\u0301").replace("Sun", "Sun\0"),
        f"id;Created At;TEXT \n1.0;{TIME};Fog, café\n\n;;\n2.0;{TIME};Sun\n",
        f'id, created_at, text\n1, {TIME}, "Fog, café"\n2, {TIME}, Sun\n',
        f"sep=|\nid|created_at|text\n1|{TIME}|Fog, café|\n2|{TIME}|Sun|\n",
        "Harbour posts\nAuthor,Ana\nDate,2025-03-04\n\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it(read_rows, content):
    assert [(post["id"], post["text"]) for post in read_rows(content)] == [("1", "Fog, café"), ("2", "Sun")]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_chinese(read_rows, encoding):
    content = "发布时间,内容\n2025-03-03 10:00,今天渡轮又晚点了\n"
    assert read_rows(content.encode(encoding))[0]["text"] == "今天渡轮又晚点了"


def test_an_encoding_can_be_given(read_rows):
    content = f"created_at,text\n{TIME},Mgła\n".encode("cp1250")
    assert read_rows(content, encoding="cp1250")[0]["text"] == "Mgła"


def test_one_broken_byte_does_not_change_the_encoding(read_rows):
    content = f"created_at,text\n{TIME},渡轮晚点 😍\n{TIME},".encode() + b"fog\xff\n"
    assert [post["text"] for post in read_rows(content)] == ["渡轮晚点 😍", "fog\ufffd"]


def test_bad_rows_keep_their_line_and_content(read):
    batch = read(
        f'id,created_at,text\n1,{TIME},"two\nlines"\n2,never,b\n3,{TIME},c,d\n4,{TIME},e\n5,{TIME},"cut'
    )
    assert batch.posts["id"].to_pylist() == ["1", "4"]
    assert [tuple(row.values()) for row in batch.skipped.to_pylist()] == [
        (4, "the time cannot be read as a date", "2,never,b"),
        (5, "it has 4 cells, not 3", f"3,{TIME},c,d"),
        (7, "a quote is not closed", f'5,{TIME},"cut'),
    ]


def test_stray_quotes_swallow_no_rows(read_rows):
    texts = ['"Fog', "plain", '"Sun" she said', 'a 5" gap', '"Rain', "last"]
    content = "created_at\ttext\n" + "".join(f"{TIME}\t{text}\n" for text in texts)
    assert [post["text"] for post in read_rows(content)] == texts


def test_without_a_header_the_text_must_be_named(read_rows):
    content = f"4,{TIME},post,Fog\n0,{TIME},post,Sun\n"
    with pytest.raises(HottopicError, match=r"4='Fog'.*--column text="):
        read_rows(content)
    assert [post["text"] for post in read_rows(content, columns={"text": "4"})] == ["Fog", "Sun"]


def test_two_columns_for_the_text_must_agree(read_rows):
    assert read_rows(f"time,body,message\n{TIME},Fog,Fog\n")[0]["text"] == "Fog"
    content = f"time,body,message\n{TIME},Fog,Sun\n"
    with pytest.raises(HottopicError, match="'body' and 'message' could each hold the text"):
        read_rows(content)
    assert read_rows(content, columns={"text": "message"})[0]["text"] == "Sun"


def test_a_label_is_read_only_on_request(read_rows):
    content = f"time,text,label\n{TIME},RT @bo: Fog,7\n"
    assert "label" not in read_rows(content)[0]
    [post] = read_rows(content, columns={"label": "label"})
    assert (post["label"], post["repost_of"]) == ("7", "@bo")
    with pytest.raises(HottopicError, match="no column 'topic'"):
        read_rows(content, columns={"label": "topic"})


@settings(derandomize=True, deadline=None, max_examples=15, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text('a雾,;"\n\t ', max_size=60).map(lambda text: f"<{text}>"), min_size=8, max_size=20))
def test_any_text_comes_back_across_blocks(read, small_blocks, texts):
    file = io.StringIO()
    csv.writer(file).writerows([("id", "time", "text"), *((n, TIME, text) for n, text in enumerate(texts))])
    batch = read(file.getvalue() + "9,never,last\n")
    assert batch.posts["text"].to_pylist() == texts
    assert batch.skipped["line"].to_pylist() == [file.getvalue().count("\n") + 1]


def rows_of(*texts):
    return b"created_at,text\n" + b"".join(b"%b,%b %d\n" % (TIME.encode(), t, n) for n, t in enumerate(texts))


@pytest.mark.parametrize(
    ("content", "encoding", "text"),
    [
        (rows_of(*["It’s late".encode()] * 5, "cut ’".encode()[:-1], "It’s".encode()), "utf-8", "It’s 6"),
        (rows_of(*[b"Fog"] * 40, "It’s café".encode("cp1252")), "cp1252", "It’s café 40"),
        (rows_of("It’s the ferry".encode("cp1252"), *[b"Fog"] * 40, "café".encode()), "utf-8", "café 41"),
        (rows_of("渡轮又晚点了".encode("gbk"), b"\xbd", "大雾".encode("gbk")), "gbk", "大雾 2"),
    ],
    ids=["cut UTF-8", "Windows-1252 after ASCII", "UTF-8 after Windows-1252", "cut GBK"],
)
def test_a_doubtful_encoding_is_asked_for(read_rows, small_blocks, content, encoding, text):
    with pytest.raises(HottopicError, match="give --encoding"):
        read_rows(content)
    assert read_rows(content, encoding=encoding)[-1]["text"] == text


def test_utf8_after_ascii(read_rows, small_blocks):
    assert read_rows(rows_of(*[b"Fog"] * 40, "It’s".encode()))[-1]["text"] == "It’s 40"


def test_turkish(read_rows):
    text = "Vapur yoğun sis yüzünden iskeleye yanaşamadı"
    assert read_rows(rows_of(text.encode("cp1254")))[0]["text"] == f"{text} 0"
