"""One made-up post in the layout of each tool."""

import json

import pytest

X_ID, X_TIME = "1896516177753014395", "2025-03-03 11:01:07"
X_V1, X_ISO = "Mon Mar 03 11:01:07 +0000 2025", "2025-03-03T11:01:07.000Z"
WEIBO_ID, WEIBO_BID = "5140187487146209", "PgRswtZ3r"
X_POST = {"namespace": "x", "id": X_ID, "time": X_TIME, "text": "Ferry late", "author": "ana"}
WEIBO_POST = {
    "namespace": "weibo",
    "id": WEIBO_ID,
    "time": "2025-03-03 11:01:00",
    "text": "渡轮晚点",
    "author": "安娜",
}
COUNTS = {"reposts": 1, "replies": 2, "likes": 3}
URI = "at://did:plc:ana/app.bsky.feed.post/3k"
SKY_RECORD = {"text": "Ferry late", "createdAt": X_ISO, "langs": ["en"]}
SKY_POST = {"namespace": "bluesky", "id": URI, "time": X_TIME, "text": "Ferry late", "lang": "en"}

V1 = {
    "id_str": X_ID,
    "created_at": X_V1,
    "text": "Ferry…",
    "extended_tweet": {"full_text": "Ferry late"},
    "user": {"name": "Ana B", "screen_name": "ana", "created_at": "Sat Jan 01 00:00:00 +0000 2011"},
    "retweet_count": 1,
    "reply_count": 2,
    "favorite_count": 3,
}
METRICS = {"retweet_count": 1, "reply_count": 2, "like_count": 3}
V2 = {"id": X_ID, "created_at": X_ISO, "text": "Ferry late", "author_id": "7", "public_metrics": METRICS}
CAMEL = {"retweetCount": 1, "replyCount": 2, "likeCount": 3}
GRAPHQL = {
    "rest_id": X_ID,
    "core": {"user_results": {"result": {"legacy": {"screen_name": "ana"}}}},
    "note_tweet": {"note_tweet_results": {"result": {"text": "Ferry late"}}},
    "legacy": {
        "created_at": X_V1,
        "full_text": "Ferry…",
        "retweet_count": 1,
        "reply_count": 2,
        "favorite_count": 3,
    },
}
WEIBO_COUNTS = {"reposts_count": 1, "comments_count": 2, "attitudes_count": 3}
STATUS = {
    "id": int(WEIBO_ID),
    "idstr": WEIBO_ID,
    "created_at": "Mon Mar 03 19:01:00 +0800 2025",
    "text": "渡轮晚点",
    "user": {"screen_name": "安娜"},
    **WEIBO_COUNTS,
}
VIEW = {
    "uri": URI,
    "author": {"handle": "ana.test"},
    "record": SKY_RECORD,
    "repostCount": 1,
    "replyCount": 2,
    "likeCount": 3,
}
TOOT = {
    "id": "11",
    "uri": "https://one.test/users/ana/statuses/9",
    "created_at": X_ISO,
    "content": '<p>Ferry &amp; bus</p><p><a href="#">#<span>late</span></a></p>',
    "account": {"acct": "ana"},
    "reblogs_count": 1,
    "replies_count": 2,
    "favourites_count": 3,
}

X_FILES = {
    "v1": [{"limit": {"track": 5}}, V1],
    "v1 search": [{"statuses": [V1], "search_metadata": {"count": 1}}],
    "v2 page": [
        {"data": [V2], "includes": {"users": [{"id": "7", "username": "ana"}], "tweets": [V2 | {"id": "5"}]}},
        {"meta": {"result_count": 0}},
    ],
    "v2 stream": [
        {"data": V2, "includes": {"users": [{"id": "7", "username": "ana"}]}, "matching_rules": []}
    ],
    "v2 new spelling": [
        V2
        | {"text": "Ferry…", "note_post": {"text": "Ferry late"}, "author": {"username": "ana"}}
        | {"public_metrics": {"repost_count": 1, "reply_count": 2, "like_count": 3}}
    ],
    "v2 as CSV": "id,created_at,text,author.created_at,author.name,author.username,"
    "public_metrics.retweet_count,"
    "public_metrics.reply_count,public_metrics.like_count\n"
    f"{X_ID},{X_ISO},Ferry late,2011-01-01,Ana B,ana,1,2,3",
    "twscrape": [
        {"id": int(X_ID), "id_str": X_ID, "date": f"{X_TIME}+00:00", "rawContent": "Ferry late", **CAMEL}
        | {"user": {"username": "ana", "created": "2011-01-01"}, "retweetedTweet": None}
    ],
    "snscrape by pandas": ",date,rawContent,id,user,retweetCount,replyCount,likeCount\n"
    f"""0,{X_TIME}+00:00,Ferry late,{X_ID},"{{'username': 'ana', 'followersCount': 4}}",1,2,3""",
    "Apify": json.dumps(
        [
            {
                "id": X_ID,
                "twitterUrl": "",
                "text": "Ferry late",
                "createdAt": X_V1,
                "author": {"userName": "ana"},
            }
            | CAMEL,
            {"noResults": True},
        ],
        indent=2,
    ),
    "Apify as CSV": "author/createdAt,author/userName,createdAt,id,"
    "likeCount,replyCount,retweetCount,text,twitterUrl\n"
    f"Sat Jan 01 00:00:00 +0000 2011,ana,{X_V1},{X_ID},3,2,1,Ferry late,",
    "Zeeschuimer": [{"timestamp_collected": 1741100000000, "data": GRAPHQL}],
    "Zeeschuimer, limited": [{"data": {"__typename": "TweetWithVisibilityResults", "tweet": GRAPHQL}}],
    "GraphQL timeline": [{"data": {"entries": [{"banner": {"text": "Follow"}}, {"result": GRAPHQL}]}}],
    "twint": "id\tcreated_at\tdate\ttime\ttimezone\tusername\ttweet\t"
    "replies_count\tretweets_count\tlikes_count\n"
    f"{X_ID}\t2025-03-03 12:01:07 Mitteleuropäische Zeit\t"
    "2025-03-03\t12:01:07\t+0100\tana\tFerry late\t2\t1\t3",
    "twint, zone in words": "id,date,time,timezone,username,tweet,replies_count,retweets_count,likes_count\n"
    f"{X_ID},2025-03-03,16:31:07,India Standard Time,ana,Ferry late,2,1,3",
    "twint by pandas": "id,created_at,date,timezone,tweet,username,nlikes,nreplies,nretweets\n"
    f"{X_ID},1740999667000.0,2025-03-03 06:01:07,-0500,Ferry late,ana,3,2,1",
    "any table": "Tweet Id,user_created,Datetime,Text,Username,user_favourites,Retweets,Replies,Likes\n"
    f"{X_ID},2011-01-01,{X_TIME},Ferry late,ana,99,1,2,3",
    "id only in the link": "id,date,content,url,username,retweets,replies,likes\n"
    f"1.89652E+18,{X_TIME},Ferry late,https://twitter.com/ana/status/{X_ID},ana,1,2,3",
}
WEIBO_FILES = {
    "API": [{"statuses": [STATUS], "total_number": 1}],
    "mobile site": [
        {"ok": 1, "data": {"cards": [{"card_group": [{"mblog": STATUS | {"text": "<a>渡轮</a>晚点"}}]}]}}
    ],
    "long text": [STATUS | {"text": "渡…", "longText": {"longTextContent": "渡轮晚点"}}],
    "weibo-search": "id,bid,user_id,用户昵称,微博正文,转发数,评论数,点赞数,发布时间\n"
    f"{WEIBO_ID}\t,{WEIBO_BID},7,安娜,渡轮晚点,1,2,3,2025-03-03 19:01",
    "weibo-crawler": "id,bid,正文,日期,点赞数,评论数,转发数,完整日期,用户昵称,"
    "是否原创,源微博id,源微博正文,源微博日期\n"
    f"{WEIBO_ID}\t,{WEIBO_BID},渡轮晚点,2025-03-03,3,2,1,2025-03-03 19:01:00,安娜,True\n",
    "weibo-crawler as JSON": [
        {
            "user": {"id": "7", "screen_name": "安娜", "description": "通勤", "created_at": "2011-01-01"},
            "weibo": [
                {"id": int(WEIBO_ID), "bid": WEIBO_BID, "screen_name": "安娜", "text": "渡轮晚点"}
                | {"created_at": "2025-03-03T19:01:00", **WEIBO_COUNTS}
            ],
        }
    ],
    "WeiboSpider": [
        {"_id": WEIBO_ID, "mblogid": WEIBO_BID, "created_at": "2025-03-03 19:01:00", "content": "渡轮晚点"}
        | {"user": {"nick_name": "安娜"}, "crawl_time": 1741100000, **WEIBO_COUNTS}
    ],
    "MediaCrawler": "note_id,content,create_time,create_date_time,"
    "liked_count,comments_count,shared_count,nickname\n"
    f"{WEIBO_ID},渡轮晚点,1741028460,2025-03-03 19:01:00+08:00,3,2,1,安娜",
    "no year": "微博id,博主,微博内容,时间,转发,评论,赞\n"
    f"{WEIBO_ID},安娜,渡轮晚点,03月03日 19:01 来自 手机,1,2,3",
    "English names": "mid,user,text,time,shares,comments,likes\n"
    f"{WEIBO_ID},安娜,渡轮晚点,2025-03-03 19:01,1,2,3",
}


def pick(post, expected):
    return {name: post[name] for name in expected}


@pytest.mark.parametrize("tool", X_FILES)
def test_x(read_rows, tool):
    expected = X_POST | COUNTS
    assert [pick(post, expected) for post in read_rows(X_FILES[tool])] == [expected]


@pytest.mark.parametrize("tool", WEIBO_FILES)
def test_weibo(read_rows, tool):
    expected = WEIBO_POST | COUNTS
    assert [pick(post, expected) for post in read_rows(WEIBO_FILES[tool])] == [expected]


def test_account_archive(read_rows):
    tweet = {"id_str": X_ID, "created_at": X_V1, "full_text": "Ferry late", "favorite_count": "3"}
    [post] = read_rows("window.YTD.tweets.part0 = " + json.dumps([{"tweet": tweet}], indent=2))
    assert (post["id"], post["time"], post["likes"], post["replies"]) == (X_ID, X_TIME, 3, None)


def test_the_id_gives_a_time_that_was_not_asked_for(read_rows):
    assert read_rows([{"id": X_ID, "text": "Ferry", "edit_history_tweet_ids": [X_ID]}])[0]["time"] == X_TIME


def test_a_short_weibo_id_stands_in_for_a_ruined_one_and_gives_the_year(read_rows):
    [post] = read_rows(f"id,bid,微博正文,发布时间\n5.14E+15,{WEIBO_BID},渡轮晚点,03月03日 19:01")
    assert (post["namespace"], post["id"], post["time"]) == ("weibo", WEIBO_BID, WEIBO_POST["time"])


@pytest.mark.parametrize(
    "record",
    [
        V1
        | {
            "text": "RT @bo: Bus…",
            "extended_tweet": None,
            "retweeted_status": {"id_str": "5", "full_text": "Bus too"},
        },
        {
            "data": [V2 | {"text": "RT @bo: Bus…", "referenced_tweets": [{"type": "retweeted", "id": "5"}]}],
            "includes": {"tweets": [{"id": "5", "text": "Bus too"}]},
        },
    ],
)
def test_a_retweet_has_the_whole_text_and_no_engagement(read_rows, record):
    expected = {"id": X_ID, "text": "RT @bo: Bus too", "repost_of": "5", "reposts": 0, "likes": 0}
    assert [pick(post, expected) for post in read_rows([record])] == [expected]


def test_a_weibo_repost_keeps_its_comment_and_its_own_engagement(read_rows):
    original = {"idstr": "5", "text": "大雾", "user": {"screen_name": "港口"}, "attitudes_count": 900}
    [post] = read_rows([STATUS | {"retweeted_status": original}])
    assert (post["text"], post["repost_of"], post["likes"]) == ("渡轮晚点 //@港口:大雾", "5", 3)


def test_bluesky_shapes_mixed_in_one_file(read_rows):
    commit = {"collection": "app.bsky.feed.post", "rkey": "3j", "operation": "create", "record": SKY_RECORD}
    other = VIEW | {"uri": URI + "2"}
    posts = read_rows(
        [
            VIEW,
            {"did": "did:plc:ana", "time_us": 1740999668000000, "kind": "commit", "commit": commit},
            {
                "post": other,
                "reason": {"by": {"handle": "bo.test"}},
                "reply": {"root": VIEW | {"uri": "at://x"}},
            },
        ]
    )
    assert pick(posts[0], SKY_POST | COUNTS) == SKY_POST | COUNTS
    assert posts[0]["url"] == "https://bsky.app/profile/did:plc:ana/post/3k"
    assert [(post["id"][-3:], post["likes"]) for post in posts[1:]] == [("/3j", None), ("3k2", 3)]


def test_a_status_from_two_mastodon_servers_is_one_post(read_rows):
    [post] = read_rows(
        [[TOOT], [TOOT | {"id": "22", "account": {"acct": "ana@one.test"}, "favourites_count": 8}]]
    )
    assert (post["id"], post["author"], post["likes"]) == (TOOT["uri"], "ana@one.test", 8)
    assert post["text"] == "Ferry & bus\n#late"


def test_a_boost_has_the_text_of_its_original(read_rows):
    [post] = read_rows([TOOT | {"uri": "https://two.test/1/activity", "content": "", "reblog": TOOT}])
    assert (post["text"], post["repost_of"], post["likes"]) == ("Ferry & bus\n#late", TOOT["uri"], 0)


def test_deleted_and_replaced_posts_are_left_out(read):
    edited = V2 | {"id": "9", "edit_history_tweet_ids": ["8", "9"]}
    batch = read([V1, V2 | {"id": "8"}, edited, {"delete": {"status": {"id_str": X_ID}}}])
    assert batch.posts["id"].to_pylist() == ["9"]
    assert batch.deleted["id"].to_pylist() == ["8", X_ID]
