from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.importing.containers.records import read_records
from hottopic.posts import POST_SCHEMA, drop_duplicates

URI = "at://did:plc:ana/app.bsky.feed.post/3k"
NOON = datetime(2025, 3, 3, 12, tzinfo=UTC)


def commit(operation, text=None, created_at="2025-03-03T11:00:00Z", collection="app.bsky.feed.post"):
    record = {"record": {"text": text, "createdAt": created_at}} if text else {}
    return {"operation": operation, "collection": collection, "rkey": "3k", **record}


def frame_v1(fields, seconds=0):
    return {
        "did": "did:plc:ana",
        "kind": "commit",
        "time_us": (1741003200 + seconds) * 10**6,
        "commit": fields,
    }


def frame_v2(fields):
    kind = "network.bsky.jetstream.subscribeEvents#commit"
    payload = {"$type": kind, "did": "did:plc:ana", "time": "2025-03-03T12:00:00Z", **fields}
    return {"$type": "message", "payload": payload}


def test_both_versions_of_jetstream_give_the_same():
    events = [
        commit("create", "Fog"),
        commit("create", "x", collection="app.bsky.feed.like"),
        commit("delete"),
    ]
    old, new = (read_records([frame(event) for event in events]) for frame in (frame_v1, frame_v2))
    assert old == new
    assert old.posts.select(["id", "text", "seen_at"]).to_pylist() == [
        {"id": URI, "text": "Fog", "seen_at": NOON}
    ]
    assert old.deleted.to_pylist() == [{"namespace": "bluesky", "id": URI}]
    assert len(old.skipped) == 0


def test_a_replayed_create_does_not_undo_an_edit():
    batch = read_records(
        [frame_v1(commit("update", "Fog lifts"), 60), frame_v1(commit("create", "Fog stays"))]
    )
    assert drop_duplicates(batch.posts)["text"].to_pylist() == ["Fog lifts"]


def test_a_post_is_not_newer_than_its_event():
    frames = [
        frame_v1(commit("create", "Fog", time)) for time in ("2025-09-09T00:00:00Z", "0000-01-01", "soon")
    ]
    assert read_records(frames).posts["created_at"].to_pylist() == [NOON] * 3


def test_nothing_gives_an_empty_batch():
    for records in ([], [{"meta": {"result_count": 0}}], [{"posts": []}]):
        batch = read_records(records)
        assert (batch.posts.schema, len(batch.posts), len(batch.skipped)) == (POST_SCHEMA, 0, 0)


KEYS = (
    "id id_str idstr uri text content created_at createdAt record commit did kind rkey data includes "
    "account reblog retweeted_status retweet_count attitudes_count public_metrics referenced_tweets "
    "tweets user delete status "
    "edit_history_tweet_ids date time lang url likes payload columns 0 1 legacy full_text seen_at indexedAt "
    "type actor object attributedTo to messages chats list snippet topLevelComment "
    "replies subreddit title labels"
)
SCALARS = st.one_of(
    st.sampled_from(
        ["2025-03-03T11:00:00Z", "昨天 10:18", "01/02/2025", "9999-12-31 23:59-12:00", "1e+99", "\0\ud83d"]
    ),
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
)
KEY = st.sampled_from(KEYS.split())
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEY, inner), max_leaves=6
)
RECORDS = st.builds(
    dict.__or__,
    st.sampled_from([{}, {"text": "Fog", "created_at": "2025-03-03"}]),
    st.dictionaries(KEY, VALUES),
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(RECORDS, max_size=5))
def test_no_record_breaks_the_contract(records):
    batch = read_records(records, NOON)
    batch.posts.validate(full=True)
    assert batch.posts.schema == POST_SCHEMA
    for post in batch.posts.to_pylist():
        assert None not in [post[name] for name in ("namespace", "id", "created_at", "text", "seen_at")]
        assert not any("\0" in value for value in post.values() if isinstance(value, str))
        assert (post["likes"] or 0) >= 0


def test_an_ambiguous_record_is_skipped_and_the_rest_are_read():
    batch = read_records(
        [{"text": "Fog", "time": time} for time in ("2025-03-03", "01/02/2025", "昨天")], NOON
    )
    assert (len(batch.posts), batch.skipped["line"].to_pylist()) == (2, [1])
