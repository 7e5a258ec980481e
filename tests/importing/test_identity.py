import pytest

from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions

HEADER = "id,created_at,text,author,likes\n"
TIME = "2025-03-03T10:00:00Z"


@pytest.fixture
def merge(write):
    def merge(*contents):
        paths = [write(content, f"{number}.csv") for number, content in enumerate(contents)]
        return read_posts(paths, ReadOptions()).posts

    return merge


def test_unrelated_files_numbered_alike_lose_nothing(merge):
    posts = merge(f"{HEADER}1,{TIME},fog,ana,0\n", f"{HEADER}1,{TIME},sun,ana,0\n")
    assert posts["id"].to_pylist() == ["1", "1"]


@pytest.mark.parametrize(
    "ids", [("1", "2"), ("", ""), ("4.81E+15", "4.81E+15"), ("a81f3c9d27be", "b81f3c9d27be")]
)
def test_a_new_export_in_another_order_doubles_nothing(merge, ids):
    fog, sun = f"{ids[0]},{TIME},fog,ana", f"{ids[1]},{TIME},sun,bo"
    posts = merge(f"{HEADER}{fog},1\n{sun},1\n", f"{HEADER}{sun},5\n{fog},5\n{fog},5\n")
    assert posts.select(["text", "likes"]).to_pylist() == [
        {"text": "fog", "likes": 5},
        {"text": "sun", "likes": 5},
    ]


def test_a_long_id_survives_an_edit_but_not_another_time(merge):
    rows = [f"{TIME},fgo", f"{TIME},fog", "2025-03-04T10:00:00Z,sun"]
    assert len(merge(*(f"{HEADER}a81f3c9d27be,{row},ana,0\n" for row in rows))) == 2


def test_ids_come_out_unchanged(merge):
    ids = ["007", "12e45678", "123456789012345678901234", "a b"]
    assert merge(HEADER + "".join(f"{id},{TIME},fog,ana,0\n" for id in ids))["id"].to_pylist() == ids


def test_a_rounded_id_merges_nothing(merge):
    for header in (HEADER, "id,发布时间,微博正文,bid,点赞数\n"):
        assert len(merge(header + f"4810000000000000,{TIME},fog,,0\n4810000000000000,{TIME},sun,,0\n")) == 2


def test_comments_do_not_take_the_id_of_their_post(merge):
    rows = "".join(f"5140189345546789,{text},2025-03-03 19:01\n" for text in ("好", "差"))
    assert len(merge(f"微博id,评论内容,评论时间\n{rows}")) == 2


def test_look_alikes_without_id_or_author_are_several_posts(merge, small_blocks):
    shared, others = ["headline,2025-03-03 10:00\n"] * 3, [f"post {n},2025-03-03 10:00\n" for n in range(50)]
    one_order, another = [*shared, *others], [shared[0], *others, *shared[1:]]
    assert len(merge(*("text,time\n" + "".join(rows) for rows in (one_order, another)))) == 53


def test_with_only_a_date_different_counts_tell_posts_apart(merge):
    def export(*likes):
        return "author,text,date,likes\n" + "".join(f"ana,fog,2025-03-03,{count}\n" for count in likes)

    assert len(merge(export(1, 2, 2), export(8, 9))) == 2


def test_exports_that_renumber_their_rows_or_drop_the_ids_double_nothing(merge):
    def export(*rows):
        return HEADER + "".join(f"{id},{TIME},{text},ana,0\n" for id, text in rows)

    posts = merge(export((1, "fog"), (2, "sun")), export((1, "sun"), (2, "hail")), export(("", "fog")))
    assert posts["text"].to_pylist() == ["fog", "sun", "hail"]
    assert posts["id"][0].as_py() == "1"


def test_look_alikes_with_different_ids_in_one_file_are_several_posts(merge, small_blocks):
    def export(first_id):
        texts = ["headline" if n % 20 == 0 else f"post {n}" for n in range(100)]
        rows = [f"{id},{TIME},{text},,0\n" for id, text in enumerate(texts, first_id)]
        return HEADER + "".join(rows + rows[:30])

    assert len(merge(export(1))) == len(merge(export(1), export(500))) == 100


def test_with_neither_author_nor_time_of_day_the_id_tells_posts_apart(merge):
    assert len(merge(*(f"id,date,text\n{id},2025-03-03,Good morning\n" for id in (1, 2, 2)))) == 2
