import json

import pandas as pd
import pytest

from hottopic.errors import HottopicError
from hottopic.importing.containers import json_documents

POSTS = [{"id": f"p{n}", "created_at": "2025-03-03T10:00:00Z", "text": f"雾 {n}"} for n in range(20)]
LINES = [json.dumps(post, ensure_ascii=False) for post in POSTS]
TEXTS = [post["text"] for post in POSTS]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(LINES),
        "\r".join(LINES),
        "".join(LINES),
        "```json\n" + "\n\n".join(LINES) + "\n```\n",
        "[" + ",\n".join(LINES) + "]",
        "[\n" + ",\n".join(LINES) + ",\n]",
        json.dumps(POSTS, ensure_ascii=False),
        json.dumps(POSTS, indent=2).encode("utf-16"),
        "\n".join(json.dumps(post, indent=1) for post in POSTS),
        json.dumps({"message": "ok", "result": {"items": POSTS}}, indent=2),
        '{"posts": [\n' + ",\n".join(LINES) + "\n]}",
        json.dumps({post["id"]: post for post in POSTS}),
        pd.DataFrame(POSTS).to_json(),
        pd.DataFrame(POSTS).to_json(orient="split"),
    ],
    ids=range(14),
)
def test_ways_to_wrap_posts(read_rows, small_blocks, content):
    assert [post["text"] for post in read_rows(content)] == TEXTS


@pytest.mark.parametrize("wrapping", ["%s", "[%s]", '{"posts": [%s,],}'])
def test_a_comma_after_the_last_key_is_no_damage(read_rows, small_blocks, wrapping):
    texts = [f'say "a,}} b,]" {n}' for n in range(20)]
    records = [
        json.dumps(post | {"text": text})[:-1] + ", }" for post, text in zip(POSTS, texts, strict=True)
    ]
    content = wrapping % ("\n" if wrapping == "%s" else ",\n").join(records)
    assert [post["text"] for post in read_rows(content)] == texts


def test_bad_lines_are_kept_and_the_rest_load(read, small_blocks):
    lines = [
        'xt": "cut"}',
        *LINES[:10],
        "[1]",
        '{"id": "x", "created_at": "2025-03-03"}',
        *LINES[10:],
        '{"id": "',
    ]
    batch = read("\n".join(lines))
    assert batch.posts["text"].to_pylist() == TEXTS
    assert batch.skipped["line"].to_pylist() == [1, 12, 13, 24]
    assert batch.skipped.to_pylist()[-1] == {
        "line": 24,
        "reason": "the JSON is cut off",
        "content": '{"id": "',
    }


def test_a_damaged_element_costs_only_itself(read, small_blocks):
    batch = read(json.dumps(POSTS, indent=2).replace('"p3",', '"p3"')[:-20])
    assert batch.posts["text"].to_pylist() == TEXTS[:3] + TEXTS[4:-1]
    assert batch.skipped["line"].to_pylist() == [17, 97]


def test_damage_within_one_long_line_is_an_error(read):
    with pytest.raises(HottopicError, match="not valid JSON"):
        read(json.dumps(POSTS).replace('"p3",', '"p3"'))


def test_damage_all_over_is_an_error(read):
    with pytest.raises(HottopicError, match=r"begins at line \d+, it is not valid JSON"):
        read(json.dumps(POSTS * 11, indent=2).replace('Z",', 'Z"'))


def test_odd_values_lose_no_post(read_rows):
    odd = [{"text": "a\0b\ud83d", "author": "\0"}, {"likes": float("nan")}, {"likes": "7", "id": 2**63 + 1}]
    posts = read_rows([post | change for post, change in zip(POSTS, odd, strict=False)])
    assert (posts[0]["text"], posts[0]["author"]) == ("ab\ufffd", None)
    assert (posts[1]["likes"], posts[2]["likes"], posts[2]["id"]) == (None, 7, str(2**63 + 1))


def test_a_key_that_comes_late_is_read(read_rows):
    assert read_rows([*POSTS[:-1], POSTS[-1] | {"likes": 4}])[-1]["likes"] == 4


def test_a_nested_field_can_be_named(read_rows):
    records = [{"at": "2025-03-03", "a": {"b": {"c": "Fog"}}}]
    assert read_rows(records, columns={"text": "a.b.c", "created_at": "at"})[0]["text"] == "Fog"


def test_limits(read):
    deep = LINES[1][:-1] + ', "extra": ' + "[" * 100_000 + "]" * 100_000 + "}"
    long_text, long_id = (json.dumps(POSTS[2] | {name: "x" * 100_001}) for name in ("text", "id"))
    batch = read("\n".join([LINES[0], deep, long_text, long_id]))
    assert len(batch.posts) == 1
    assert batch.skipped["reason"].to_pylist() == [
        "it is nested more than 100 levels deep",
        "the text is over 100,000 characters long",
        "the id is over 500 bytes long",
    ]
    assert max(map(len, batch.skipped["content"].to_pylist())) == 2_000


def test_one_huge_value_is_refused(read, small_blocks, monkeypatch):
    monkeypatch.setattr(json_documents, "MAX_RECORD_BYTES", 500)
    with pytest.raises(HottopicError, match="save its posts as JSON Lines"):
        read(json.dumps({"posts": POSTS}, indent=1))


def test_bad_posts_inside_a_page_are_counted(read):
    batch = read([{"posts": [POSTS[0], {"id": "a", "text": "Fog"}, {"id": "b", "created_at": "2025-03-03"}]}])
    assert (len(batch.posts), len(batch.skipped)) == (1, 2)


def test_a_reason_holds_none_of_the_record(read):
    batch = read([{"text": "Fog", "time": "2025-03-03"}, {"my secret": 1}])
    assert batch.skipped["reason"].to_pylist() == ["no key holds the text"]
