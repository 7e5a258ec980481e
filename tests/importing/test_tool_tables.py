"""One made-up post, under the column names of many tools and scripts."""

import pytest

from hottopic.errors import HottopicError

TIME, BEIJING, EARLIER = "2024-03-05 14:00:00", "2024-03-05 22:00:00", "2024-03-01 09:00:00"
TABLES = {
    "Reddit comments beside their posts": (
        "post_id,post_title,post_author,post_score,post_created_utc,comment_id,comment_author,comment_body,"
        f"comment_score,comment_created_utc\np,Thread,zed,99,{EARLIER},c,ann,Fog,5,{TIME}"
    ),
    "Reddit comments with plain names": (
        "comment_id,score,self_text,subreddit,created_time,author_name,post_score,post_self_text,post_title,"
        f"post_created_time\nc,5,Fog,port,{TIME},ann,99,Other,Thread,{EARLIER}"
    ),
    "any comments beside their posts": (
        "post_author,post_created_at,likes,comment_author,comment_text,comment_likes,comment_created_at\n"
        f"zed,{EARLIER},99,ann,Fog,5,{TIME}"
    ),
    "PRAW": f"Title,Post Text,ID,Score,Total Comments,Created UTC,Author\nFog,,a,5,4,{TIME},ann",
    "Bright Data, LinkedIn": (
        f"id,user_id,title,headline,post_text,date_posted,num_likes\n7,ann,Ann on LinkedIn,Pilot,Fog,{TIME},5"
    ),
    "Bright Data, YouTube": (
        "comment_id,comment_text,likes,username,user_channel,date,timestamp\n"
        "c,Fog,5,ann,x,2 hours ago,2024-03-05T16:00:00Z"
    ),
    "YouTube comments": (
        f"id,likeCount,publishedAt,authorName,text,authorChannelId\nc,5,{TIME},ann,<b>Fog</b>,U"
    ),
    "YouTube videos": (
        "channelTitle,videoId,publishedAt,publishedAtSQL,videoTitle,videoDescription,likeCount\n"
        f"ann,v,{TIME},{TIME},Fog,,5"
    ),
    "Xiaohongshu notes": f"笔记id,昵称,标题,描述,点赞数量,上传时间\nn,ann,,Fog[话题],5,{BEIJING}",
    "Xiaohongshu works": (
        "作品ID,作品标题,作品描述,发布时间,点赞数量,作者昵称\nn,Fog,,2024-03-05_22:00:00,5,ann"
    ),
    "Xiaohongshu comments": f"笔记链接,评论者昵称,评论时间,评论点赞数,评论内容\nx,ann,{BEIJING},5,Fog",
    "long names": (
        f"Post Published Date,Author Profile Name,Post Message,Number of Reactions\n{TIME},ann,Fog,5"
    ),
    "dotted names": (
        f"data.created_at,data.text,data.author.username,data.public_metrics.like_count\n{TIME},Fog,ann,5"
    ),
    "a name that ends in text": f"created_at,author,likes,mention_text\n{TIME},ann,5,Fog",
    "Spanish": f"fecha_creacion,usuario_nombre,texto_limpio,cantidad_likes\n{TIME},ann,Fog,5",
    "German": "Datum;Uhrzeit;Autor;Beitragstext;Gefällt mir\n05.03.24;14.00;ann;Fog;5",
    "Japanese era": "投稿日時,ユーザー名,本文,いいね数\n令和6年3月5日 23時00分,ann,Fog,5",
    "Taiwanese era": "發文時間,作者,內文,按讚數\n民國113年3月5日 晚上10:00,ann,Fog,5",
    "Taiwanese era, unnamed": "發文時間,作者,內文,按讚數\n113/03/05 22:00,ann,Fog,5",
    "CrowdTangle API": [
        {
            "platformId": "1_2",
            "date": TIME,
            "message": "Fog",
            "postUrl": "https://example.org/1/posts/2",
            "subscriberCount": 900,
            "statistics": {"expected": {"likeCount": 99}, "actual": {"likeCount": 5}},
            "account": {"name": "Ann", "handle": "ann"},
        }
    ],
}


@pytest.mark.parametrize("tool", TABLES)
def test_the_post_is_read(read_rows, tool):
    (post,) = read_rows(TABLES[tool])
    assert (post["text"], post["author"], post["time"], post["likes"]) == ("Fog", "ann", TIME, 5)


def test_a_channel_is_the_author_of_its_telethon_messages(read_rows):
    message = {"id": 5, "peer_id": {"channel_id": 77}, "date": TIME, "message": "Fog", "from_id": None}
    assert read_rows([message])[0]["author"] == "77"


@pytest.mark.parametrize("cuts", [4, 8, 20])
@pytest.mark.parametrize("last", ["é", "…", "😀"])
def test_utf8_with_many_cut_characters_is_never_garbled(read_rows, cuts, last):
    text = f"Le ferry a encore été annulé ce matin{last}".encode()[:-1]
    content = b"id,created_at,text\n" + b"".join(
        b"%d,%b,%b\n" % (n, TIME.encode(), text) for n in range(cuts)
    )
    with pytest.raises(HottopicError, match="--encoding"):
        read_rows(content)
    assert "été annulé" in read_rows(content, encoding="utf-8")[0]["text"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Prom znów się spóźnił, a pasażerowie czekają już od świtu"),
        ("cp1250", "Přívoz má opět zpoždění a cestující čekají už od rána"),
        ("cp1253", "Το πλοίο άργησε πάλι και οι επιβάτες περιμένουν από το πρωί"),
        ("cp1255", "המעבורת שוב מאחרת והנוסעים מחכים מאז הבוקר"),
        ("cp1256", "تأخرت العبارة مرة أخرى والركاب ينتظرون منذ الصباح"),
        ("cp874", "เรือข้ามฟากมาช้าอีกแล้ว ผู้โดยสารรอตั้งแต่เช้า"),
    ],
)
def test_what_excel_saves_in_each_country(read_rows, encoding, text):
    assert read_rows(f"created_at;text\n{TIME};{text}\n".encode(encoding))[0]["text"] == text
