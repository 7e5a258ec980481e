"""Exports of listening tools, vendors, Reddit, Telegram and YouTube, and names in other languages."""

import json

import pandas as pd
import pytest

from hottopic.errors import HottopicError

X_ID, TIME, ISO, EPOCH = "1896516177753014395", "2025-03-03 11:01:07", "2025-03-03T11:01:07Z", 1740999667
LINK = f"http://twitter.com/ana/statuses/{X_ID}"
POST = {"time": TIME, "text": "Ferry late", "author": "ana", "replies": 2, "likes": 3}
COMMENT = {"textOriginal": "Ferry late", "authorDisplayName": "ana", "likeCount": 3, "publishedAt": ISO}
THREAD = {
    "id": "Ugx",
    "snippet": {"topLevelComment": {"id": "Ugx", "snippet": COMMENT}, "totalReplyCount": 2},
}
SUBMISSION = {
    "id": "1j2abc",
    "name": "t3_1j2abc",
    "subreddit": "ferries",
    "title": "Ferry late",
    "selftext": "",
    "author": "ana",
    "created": EPOCH + 28_800,
    "created_utc": EPOCH,
    "likes": None,
    "score": 3,
    "num_comments": 2,
    "permalink": "/r/ferries/comments/1j2abc/",
    "url": "https://news.test/1",
}


def table(**cells):
    return pd.DataFrame([cells]).to_csv(index=False)


def csv(header, row):
    return f"{header}\n{row}\n"


FILES = {
    "Brandwatch": "Report:,Bulk Mentions Download\nBrand:,Ferries\nFrom:,Mon Mar 03\nTo:,Tue Mar 04\n\n"
    + csv(
        "Query Id,Date,Title,Url,Page Type,Added,Author,Facebook Likes,Full Name,Full Text,Subreddit,"
        "Thread Author,Thread Created Date,X Replies,X Likes,X Followers",
        f"7,2025-03-03 06:01:07.0,Ana B (@ana): Ferry...,{LINK},twitter,2025-03-04,ana,0,Ana B,Ferry late,,"
        "bo,2025-03-01,2,3,900",
    ),
    "Talkwalker": csv(
        "url,indexed,published,title,content_snippet,content,article_extended_attributes.num_comments,"
        "article_extended_attributes.facebook_likes,article_extended_attributes.instagram_likes,"
        "extra_author_attributes.name,extra_author_attributes.short_name",
        "https://pics.test/1,04/03/25 00:00:00,03/03/25 11:01:07,,Ferry,Ferry late,2,0,3,Ana B,ana",
    ),
    "Meltwater": csv(
        "Date\tTime\tDocument ID\tURL\tAuthor Name\tAuthor Handle\t"
        "Title\tOpening Text\tHit Sentence\tLikes\tReplies",
        f'2025-03-03\t12:01:07\t"""abc"""\t{LINK}\tAna B\tana\t\tFerry...\tFerry late\t3\t2',
    ).encode("utf-16"),
    "CrowdTangle, Facebook": csv(
        "Page Name,User Name,Likes at Posting,Created,Likes,Comments,Message,Link Text,Description",
        "Ana B,ana,900,2025-03-03 18:01:07 WIB,3,2,Ferry late,Timeline Photos,",
    ),
    "CrowdTangle, Instagram": csv(
        "Account,User Name,Followers at Posting,Post Created,Post Created Date,Post Created Time,"
        "Likes,Comments,Title,Description,Image Text",
        "Ana B,ana,900,2025-03-03 06:01:07 EST,2025-03-03,06:01:07,3,2,,Ferry late,PIER 4",
    ),
    "NodeXL": "Vertex 1,Vertex 2,ID,Relationship,Tweet,Tweet Date (UTC),Date,Imported ID,"
    "Favorite Count,Reply Count\n"
    + "".join(
        f"ana,{to},{n},Mentions,Ferry late,{TIME},2025-03-03,'{X_ID},3,2\n" for n, to in enumerate("bc")
    ),
    "Gephi": "Source,Target,Id,Weight,text,timestamp,likes,replies\n"
    + "".join(f"ana,{to},{n},1,Ferry late,{TIME},3,2\n" for n, to in enumerate("bc")),
    "Bright Data, X": table(
        id=X_ID,
        user_posted="ana",
        name="Ana B",
        description="Ferry late",
        date_posted=f'"{ISO}"',
        replies=2,
        likes=3,
        biography="I ride the ferry",
        timestamp="2025-04-01T00:00:00Z",
    ),
    "Bright Data, Instagram": table(
        comment_user="ana",
        comment_date=ISO,
        comment="Ferry late",
        likes_number=3,
        replies_number=2,
        replies='[{"reply": "Again"}]',
        post_user="bo",
        comment_id="17950283516855389",
    ),
    "Pushshift": [SUBMISSION],
    "PRAW by pandas": table(**SUBMISSION),
    "Reddit listing": [{"kind": "Listing", "data": {"children": [{"kind": "t3", "data": SUBMISSION}]}}],
    "Reddit comment": csv(
        "title,score,id,comms_num,created,body,author", f"Comment,3,ej9x066,2,{EPOCH}.0,Ferry late,ana"
    ),
    "YouTube page": json.dumps({"kind": "youtube#commentThreadListResponse", "items": [THREAD]}),
    "YouTube by pandas": pd.json_normalize([THREAD]).to_csv(),
    "YouTube, flat": table(**COMMENT, totalReplyCount=2, textDisplay="Ferry<br>late"),
    "YouTube video": [
        {
            "id": "abcdefghijk",
            "snippet": {"publishedAt": ISO, "title": "Ferry late", "description": "", "channelTitle": "ana"},
            "statistics": {"likeCount": "3", "commentCount": "2"},
        }
    ],
    "Xiaohongshu comment": table(
        comment_id="69aa01",
        create_time=EPOCH * 1000,
        note_id="69aa00",
        content="Ferry late",
        nickname="ana",
        sub_comment_count=2,
        like_count=3,
    ),
    "mongoexport": [
        {
            "_id": {"$oid": "69af00"},
            "text": "Ferry late",
            "created_at": {"$date": {"$numberLong": f"{EPOCH}000"}},
        }
        | {"user": {"screen_name": "ana"}, "likes": {"$numberInt": "3"}, "replies": {"$numberDouble": "2.0"}}
    ],
    "long names": csv(
        "createTimeISO,text,authorMeta/name,mentions/0/user/username,diggCount,commentCount",
        f"{ISO},Ferry late,ana,bo,3,2",
    ),
    "Spanish": csv(
        "Fecha;Hora;Nombre de usuario;Contenido;Nº de comentarios;Me gusta",
        "3 de marzo de 2025;11:01:07;ana;Ferry late;2;3",
    ),
    "Portuguese": csv(
        "Data de publicação,Usuário,Conteúdo,Comentários,Curtidas", f"{TIME},ana,Ferry late,2,3"
    ),
    "French": csv("Date et heure,Nom d'utilisateur,Texte,Réponses,J'aime", f"{TIME},ana,Ferry late,2,3"),
    "German": csv(
        "Datum,Uhrzeit,Benutzername,Inhalt,Antworten,Gefällt mir", "03.03.2025,11:01:07,ana,Ferry late,2,3"
    ),
    "Indonesian": csv("Tanggal,Nama Pengguna,Isi Tweet,Jumlah Komentar,Suka", f"{TIME},ana,Ferry late,2,3"),
    "Japanese": csv("投稿日時,ユーザー名,本文,返信数,いいね数", "2025/3/3 20:01:07,ana,Ferry late,2,3"),
    "Traditional Chinese": csv(
        "發佈時間,帳號,內容,留言數,按讚數", "2025/3/3 下午 07:01:07,ana,Ferry late,2,3"
    ),
    "Korean": csv("작성일시,작성자,내용,댓글 수,좋아요", "2025. 3. 3. 오후 8:01:07,ana,Ferry late,2,3"),
}


@pytest.mark.parametrize("tool", FILES)
def test_one_post_in_each_layout(read_rows, tool):
    assert [{name: post[name] for name in POST} for post in read_rows(FILES[tool])] == [POST]


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ({"title": "Ferry late", "body": "Again"}, "Ferry late\nAgain"),
        ({"title": "Ferry late", "body": ""}, "Ferry late"),
        ({"title": "Ferry…", "content": "Ferry late"}, "Ferry late"),
        ({"title": "Ferry late", "description": "Again"}, "Ferry late\nAgain"),
        ({"title": "Harbour tour", "comment_text": "Ferry late"}, "Ferry late"),
        ({"title": "Harbour tour", "text": "Ferry late", "parent_id": "t3_1"}, "Ferry late"),
        ({"title": "Harbour tour", "text": "Ferry late", "type": "comment"}, "Ferry late"),
        ({"title": "Ferry late", "selftext": "[removed]"}, "Ferry late"),
        ({"note_id": "69aa", "title": "渡轮", "desc": "又晚点 #大雾[话题]#"}, "渡轮\n又晚点 #大雾#"),
        ({"text": ["Ferry ", {"type": "bold", "text": "late"}]}, "Ferry late"),
        (
            {"Headline": "Fog", "Opening Text": "At dawn", "Hit Sentence": "... late ..."},
            "Fog\nAt dawn\n... late ...",
        ),
    ],
)
def test_a_text_is_made_of_its_parts(read_rows, cells, text):
    for content in ([{"date": ISO, **cells}], table(date=ISO, **cells)):
        assert [post["text"] for post in read_rows(content)] == [text]


def test_a_chosen_text_stands_alone(read_rows):
    content = table(date=ISO, title="Ferry late", body="Again")
    assert read_rows(content, columns={"text": "body"})[0]["text"] == "Again"


def test_an_accounts_description_is_no_post(read_rows):
    with pytest.raises(HottopicError, match="--column text="):
        read_rows(table(created_at=ISO, screen_name="ana", description="I ride the ferry"))


@pytest.mark.parametrize(
    ("text", "link", "expected"),
    [
        ("", "https://news.test/1", "Ferry late"),
        ("Again", "https://news.test/1", "Again\nFerry late"),
        ("Ferry late, again", "https://news.test/1", "Ferry late, again"),
        ("Again", "https://media.tenor.com/1.gif", "Again"),
    ],
)
def test_a_link_card_is_part_of_the_text(read_rows, text, link, expected):
    record = {"text": text, "createdAt": ISO, "embed": {"external": {"uri": link, "title": "Ferry late"}}}
    view = {"uri": "at://did:plc:ana/app.bsky.feed.post/3k", "record": record}
    status = {"uri": "https://one.test/9", "created_at": ISO, "content": text, "account": {"acct": "ana"}}
    posts = read_rows([view, status | {"card": {"url": link, "title": "Ferry late"}}])
    assert [post["text"] for post in posts] == [expected] * 2


def test_a_reddit_thread_gives_its_replies(read_rows):
    def listing(*children):
        return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": data} for data in children]}}

    reply = {"id": "m2", "subreddit": "ferries", "body": "Yes", "author": "[deleted]", "score": -4}
    reply |= {"created_utc": EPOCH, "link_title": "Ferry late", "replies": ""}
    comment = reply | {"id": "m1", "body": "Again?", "author": "bo", "score": 1, "replies": listing(reply)}
    posts = read_rows([[listing(SUBMISSION), listing(comment)]])
    assert [(post["text"], post["author"], post["likes"]) for post in posts] == [
        *(("Ferry late", "ana", 3), ("Again?", "bo", 1), ("Yes", None, 0))
    ]
    assert posts[0]["url"] == "https://www.reddit.com/r/ferries/comments/1j2abc/"


def test_a_youtube_thread_gives_its_replies(read_rows):
    reply = {"id": "Ugx.1", "snippet": {"textDisplay": "It&#39;s<br>fog", "publishedAt": ISO}}
    posts = read_rows([{"items": [THREAD | {"replies": {"comments": [reply]}}]}])
    assert [post["text"] for post in posts] == ["Ferry late", "It's\nfog"]


def chat(id, kind, text, **more):
    message = {"id": 1, "type": "message", "date": "2025-03-03T14:01:07", "date_unixtime": str(EPOCH)}
    service = message | {"id": 2, "type": "service", "actor": "Bo", "text": ""}
    return {"id": id, "type": kind, "messages": [message | {"from": "Ana", "text": text, **more}, service]}


def test_a_telegram_account_gives_its_groups_and_channels(read_rows):
    chats = [
        chat(7, "public_channel", ["Ferry ", {"type": "bold", "text": "late"}], reactions=[{"count": 2}] * 2),
        chat(8, "private_supergroup", "Fog", forwarded_from="Port News"),
        chat(9, "personal_chat", "Between us"),
        chat(10, "saved_messages", "Note to self"),
    ]
    contacts = {"list": [{"first_name": "Bo", "date": "2025-03-01T00:00:00"}]}
    posts = read_rows(json.dumps({"about": "Your data", "contacts": contacts, "chats": {"list": chats}}))
    assert [(post["time"], post["text"], post["likes"], post["original_author"]) for post in posts] == [
        *((TIME, "Ferry late", 4, None), (TIME, "Fog", None, "Port News"))
    ]


def test_an_edited_telegram_message_is_one_post(read_rows):
    assert len(read_rows([chat(7, "public_channel", text) for text in ("Fery late", "Ferry late")])) == 1


def test_a_listening_tools_tweet_is_the_same_post_as_xs_own(read_rows):
    content = table(
        **{"Date": TIME, "Full Text": "RT Fog", "Resource Id": "ab" * 16, "Url": LINK, "Language": "English"},
        **{"Twitter Retweet of": "http://twitter.com/bo/statuses/55"},
    )
    [post] = read_rows(content)
    assert (post["namespace"], post["id"], post["lang"]) == ("x", X_ID, "en")
    assert (post["repost_of"], post["original_author"]) == ("55", "bo")


def test_mostly_blank_posts_are_refused_with_the_likely_column(read_rows):
    rows = [
        {
            "id": n,
            "time": TIME,
            "text": "" if n else "Fog",
            "place": "Pier four of Dunmere",
            "said": f"The ferry is {n} late",
        }
        for n in range(5)
    ]
    frame = pd.DataFrame(rows)
    for content in (rows, [rows], frame.to_csv(), frame.to_parquet()):
        with pytest.raises(HottopicError, match=r"4 of 5 posts are blank in 'text'.*--column 'text=said'"):
            read_rows(content)
    assert len(read_rows(rows, columns={"text": "text"})) == 5
    assert len(read_rows(frame.drop(columns="said").to_csv())) == 5  # pictures, as far as anybody can tell
