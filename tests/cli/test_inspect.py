import json

from typer.testing import CliRunner

from hottopic.cli.app import app

POST = "安娜,渡轮\x1b[2J晚点,2025-03-03 19:01,1.2万\n"


def inspect(*arguments, input):
    result = CliRunner().invoke(app, ["inspect", "-", *arguments], input=input, catch_exceptions=False)
    return result.stdout


def test_it_shows_how_a_file_is_read():
    shown = inspect(input=f"博主,微博正文,发布时间,点赞数\n{POST}{POST}安娜,大雾,不详,1\n")
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert lines[:2] == ["standard input", "Format table of Weibo posts (CSV in utf-8)"]
    assert {
        "Time zone +08:00 assumed (--source-timezone changes it)",
        "text <- 微博正文",
        "Dates 2025-03-03 to 2025-03-03 (UTC)",
        "Posts 1",
        "Duplicates 1",
        "line 4: the time '不详' cannot be read as a date",
        "2025-03-03T11:01:00Z 安娜: 渡轮 [2J晚点",
    } <= set(lines)


def test_posts_are_json_lines():
    flags = ["--column", "text=2", "--column", "likes=4", "--source-timezone", "Asia/Shanghai"]
    post = json.loads(inspect("--posts", *flags, input=POST))
    assert list(post) == ["id", "created_at", "text", "author", "reposts", "replies", "likes"]
    assert (post["created_at"], post["reposts"], post["likes"]) == ("2025-03-03T11:01:00Z", None, 12_000)


def test_a_mastodon_status_shows_the_id_in_the_file():
    status = {
        "id": "11",
        "uri": "https://one.test/9",
        "created_at": "2025-03-03",
        "content": "Fog",
        "account": {},
    }
    assert json.loads(inspect("--posts", input=json.dumps([status])))["id"] == "11"


def test_it_lists_the_columns_that_it_leaves_unread():
    shown = inspect(input="time,Sentiment,text,Reach\n2025-03-03,good,Fog,40\n")
    assert "  Not read    Sentiment, Reach\n" in shown
