"""Which post a post reposts or quotes, and who wrote that one."""

import pytest

TIME = "2025-03-03T11:01:07Z"
V1 = {"id_str": "9", "created_at": TIME, "text": "Look", "user": {"screen_name": "ana"}, "retweet_count": 0}
V2 = {"id": "9", "created_at": TIME, "text": "Look", "author_id": "7", "public_metrics": {}}
BO = {"id_str": "5", "text": "Fog", "user": {"screen_name": "bo"}}
INCLUDES = {
    "users": [{"id": "7", "username": "ana"}, {"id": "8", "username": "bo"}],
    "tweets": [{"id": "5", "text": "Fog", "author_id": "8"}],
}
TWARC = (
    "id,conversation_id,referenced_tweets.retweeted.id,referenced_tweets.quoted.id,in_reply_to_user_id,"
    "retweeted_user_id,quoted_user_id,created_at,text,public_metrics.like_count,entities.urls,"
    "author.username,author.public_metrics.tweet_count\n"
)
QUOTED = "at://did:plc:bo/app.bsky.feed.post/3j"
TOOT = {"uri": "https://one.test/9", "created_at": TIME, "content": "Look", "account": {"acct": "ana"}}
BOS_TOOT = TOOT | {"uri": "https://two.test/5", "account": {"acct": "bo"}}


def v2(kind, text="Look"):
    return V2 | {"text": text, "referenced_tweets": [{"type": kind, "id": "5"}]}


def view(embed, shown=None, handle="ana.test"):
    record = {"text": "Look", "createdAt": TIME, "embed": embed}
    author = {"did": "did:plc:ana", "handle": handle}
    return {
        "uri": "at://did:plc:ana/app.bsky.feed.post/3k",
        "author": author,
        "record": record,
        "embed": shown,
    }


CASES = {
    "v1 repost": ([V1 | {"retweeted_status": BO}], ("5", None, "bo")),
    "v1 quote": ([V1 | {"quoted_status": BO}], (None, "5", "bo")),
    "v1 repost of a quote": (
        [V1 | {"retweeted_status": BO, "quoted_status": {"id_str": "4", "user": {"screen_name": "cy"}}}],
        ("5", None, "bo"),
    ),
    "v2 repost": ([{"data": [v2("retweeted")], "includes": INCLUDES}], ("5", None, "bo")),
    "v2 quote": ([{"data": [v2("quoted")], "includes": INCLUDES}], (None, "5", "bo")),
    "v2 reply": ([{"data": [v2("replied_to")], "includes": INCLUDES}], (None, None, None)),
    "v2 with ids for authors": (
        [{"data": [v2("retweeted", "RT @bo: Fog")], "includes": {"tweets": INCLUDES["tweets"]}}],
        ("5", None, "8"),
    ),
    "twarc CSV repost": (f"{TWARC}9,9,5,,,8,,{TIME},RT @bo: Fog,0,,ana,1", ("5", None, "bo")),
    "twarc CSV quote": (
        f"{TWARC}9,9,,5,,,8,{TIME},Look,0,https://twitter.com/bo/status/5,ana,1",
        (None, "5", "bo"),
    ),
    "only the text": (f"time,author,text\n{TIME},ana,RT @bo: Fog", ("@bo", None, "bo")),
    "authors with an at sign": (f"time,author,text\n{TIME},@ana,RT @bo: Fog", ("@bo", None, "@bo")),
    "Bluesky view": (
        [view({"record": {"uri": QUOTED}}, {"record": {"author": {"handle": "bo.test"}}})],
        (None, QUOTED, "bo.test"),
    ),
    "Bluesky quote with media": (
        [view({"record": {"record": {"uri": QUOTED}}})],
        (None, QUOTED, "did:plc:bo"),
    ),
    "Bluesky feed": (
        [view({"record": {"uri": "at://did:plc:bo/app.bsky.feed.generator/cats"}})],
        (None, None, None),
    ),
    "Mastodon boost": ([TOOT | {"reblog": BOS_TOOT}], ("https://two.test/5", None, "bo@two.test")),
    "Mastodon quote": (
        [TOOT | {"quote": {"state": "accepted", "quoted_status": BOS_TOOT}}],
        (None, "https://two.test/5", "bo@two.test"),
    ),
    "Weibo": (
        [V1 | {"idstr": "9", "id_str": None, "mid": "9", "retweeted_status": BO | {"idstr": "5"}}],
        ("5", None, "bo"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_original_and_its_author(read_rows, case):
    content, expected = CASES[case]
    [post] = read_rows(content)
    assert (post["repost_of"], post["quote_of"], post["original_author"]) == expected


@pytest.mark.parametrize(
    ("handle", "expected"),
    [("ana.test", ("ana.test", "ana.test")), ("handle.invalid", ("did:plc:ana", None))],
)
def test_a_bluesky_handle(read_rows, handle, expected):
    [post] = read_rows([view(None, handle=handle)])
    assert (post["author"], post["handle"]) == expected
