"""Posts that are not imported, and posts that are not quoted."""

import json

import pandas as pd
import pytest

from hottopic.importing.containers.records import read_records

TIME = "2025-03-03T11:01:07Z"
URI = "at://did:plc:ana/app.bsky.feed.post/3k"
TOOT = {"uri": "https://one.test/9", "created_at": TIME, "content": "Fog", "account": {"acct": "ana"}}
TOOT |= {"sensitive": False, "spoiler_text": "", "visibility": "public"}
TWEET = {"id_str": "19000000", "created_at": TIME, "text": "Fog", "retweet_count": 0}
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def label(value, src="did:plc:mod", uri=URI, **more):
    return {"src": src, "uri": uri, "val": value, "cts": "2025-03-03", **more}


def view(own=(), labels=(), on_author=()):
    record = {"text": "Fog", "createdAt": TIME, "labels": {"values": [{"val": value} for value in own]}}
    author = {"handle": "ana.test", "labels": list(on_author)}
    return {"uri": URI, "author": author, "record": record, "labels": list(labels)}


PROFILE = "at://did:plc:ana/app.bsky.actor.profile/self"
CASES = {
    "no label": (view(), None),
    "self-label": (view(own=["porn"]), "adult"),
    "graphic": (view(own=["graphic-media"]), "unquotable"),
    "the strictest counts": (view(own=["graphic-media"], labels=[label("sexual")]), "adult"),
    "hidden": (view(labels=[label("!hide")]), "unquotable"),
    "a label that only informs": (view(labels=[label("bridged-from-bridgy-fed-web")]), None),
    "negated": (view(labels=[label("porn", neg=True, cts="2025-03-04"), label("porn")]), None),
    "negated by another": (view(labels=[label("porn"), label("porn", "did:plc:x", neg=True)]), "adult"),
    "signed-in readers only": (view(on_author=[label("!no-unauthenticated", uri=PROFILE)]), "unquotable"),
    "an adult account": (view(on_author=[label("porn", uri="did:plc:ana")]), "adult"),
    "an adult avatar": (view(on_author=[label("porn", uri=PROFILE)]), None),
    "a plain toot": (TOOT, None),
    "sensitive": (TOOT | {"sensitive": True}, "unquotable"),
    "a content warning": (TOOT | {"spoiler_text": "storm damage"}, "unquotable"),
    "boosted": (TOOT | {"content": "", "reblog": TOOT | {"spoiler_text": "storm damage"}}, "unquotable"),
    "a plain tweet": (TWEET | {"possibly_sensitive": False}, None),
    "possibly sensitive": (TWEET | {"possibly_sensitive": True}, "unquotable"),
    "retweeted": (TWEET | {"retweeted_status": TWEET | {"possibly_sensitive": True}}, "unquotable"),
    "any table": ({"time": TIME, "text": "Fog", "over_18": True}, "adult"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_restriction_is_read_from_json_and_from_a_table(read_rows, case):
    record, expected = CASES[case]
    for content in ([record], pd.json_normalize([record]).to_csv(index=False)):
        assert [post["restriction"] for post in read_rows(content)] == [expected]


def test_a_self_label_in_a_jetstream_event():
    commit = {"collection": "app.bsky.feed.post", "rkey": "3k", "record": view(own=["nudity"])["record"]}
    event = {"did": "did:plc:ana", "kind": "commit", "time_us": 1741003200000000, "commit": commit}
    assert read_records([event]).posts["restriction"].to_pylist() == ["adult"]


def test_only_public_and_unlisted_statuses_are_imported(read_rows):
    statuses = [
        TOOT | {"uri": f"https://one.test/{visibility}", "content": visibility, "visibility": visibility}
        for visibility in ("direct", "public", "private", "unlisted")
    ]
    statuses += [TOOT | {"reblog": statuses[2]}, statuses[0] | {"created_at": "never"}]
    for content in (statuses, pd.json_normalize(statuses).to_csv(index=False)):
        assert [post["text"] for post in read_rows(content)] == ["public", "unlisted"]


def test_an_outbox_gives_only_public_and_unlisted_posts(read_rows):
    ana = "https://one.test/users/ana"

    def create(text, to, cc=(), **more):
        note = {"id": f"{ana}/statuses/{text}", "type": "Note", "published": TIME, "attributedTo": ana}
        note |= {"to": to, "cc": list(cc), "content": f"<p>{text}</p>", **more}
        return {"type": "Create", "actor": ana, "published": TIME, "object": note}

    followers = create("followers", [f"{ana}/followers"])
    items = [
        create("public", [PUBLIC], quote="https://two.test/users/bo/statuses/5"),
        create("unlisted", [f"{ana}/followers"], [PUBLIC], summary="storm damage"),
        followers,
        create("direct", ["https://two.test/users/bo"]),
        followers | {"type": "Announce"},
        {"type": "Announce", "actor": ana, "published": TIME, "to": [PUBLIC], "object": "https://two.test/5"},
    ]
    posts = read_rows(json.dumps({"id": "outbox.json", "type": "OrderedCollection", "orderedItems": items}))
    assert [
        (post["text"], post["author"], post["original_author"], post["restriction"]) for post in posts
    ] == [
        ("public", "ana@one.test", "bo@two.test", None),
        ("unlisted", "ana@one.test", None, "unquotable"),
    ]
    notes = pd.json_normalize([item["object"] for item in items[:4]]).to_csv(index=False)
    assert [post["text"] for post in read_rows(notes)] == ["public", "unlisted"]
