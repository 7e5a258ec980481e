from datetime import UTC, datetime, timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hottopic.posts import ADULT, DELETED_SCHEMA, POST_SCHEMA, UNQUOTABLE, Batch, sort_posts
from hottopic.store.database import transaction
from hottopic.store.posts.amendments import keep_columns
from hottopic.store.posts.loading import load_day
from hottopic.store.posts.saving import save_batch
from tests.made_up import MONDAY, NOON, analyse, post, save, select, table, week_posts

LATER = NOON + timedelta(hours=1)
VERSIONS = "select posts, posts_version, counts_version from days order by day"

texts = st.sampled_from(["", '"', "\\N", "\\.", "a,b\r\nc", "NULL"]) | st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0")
)


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.tuples(texts, st.none() | texts, st.none() | st.integers(0, 2**62)), max_size=5))
def test_any_text_comes_back_as_it_went_in(collection, rows):
    posts = table(
        *(post(str(n), text, author=author, likes=likes) for n, (text, author, likes) in enumerate(rows))
    )
    with transaction() as connection:
        save_batch(connection, collection, Batch(posts))
        assert sort_posts(load_day(connection, collection, MONDAY, POST_SCHEMA.names)) == sort_posts(posts)
        connection.rollback()


def test_a_post_imported_twice_is_kept_once_with_the_newest_counts(collection):
    assert save(collection, post("1", likes=5, reposts=2)) == 1
    assert save(collection, post("1", likes=8, seen_at=LATER), post("2")) == 1
    assert save(collection, post("1", likes=6)) == 0
    assert select("select id, likes, reposts from posts order by id") == [("1", 8, 2), ("2", None, None)]


def test_a_day_records_whether_posts_or_only_counts_changed(collection):
    save(collection, post("1", likes=1))
    save(collection, post("1", likes=1, seen_at=LATER))
    assert select(VERSIONS) == [(1, 1, 0)]
    save(collection, post("1", likes=2, seen_at=LATER))
    assert select(VERSIONS) == [(1, 1, 1)]
    save(collection, post("1", created_at=NOON + timedelta(1), seen_at=NOON + timedelta(2)))
    assert select(VERSIONS) == [(1, 1, 0)], "the day that it left empty is gone"


def test_a_deletion_that_arrives_before_its_post_still_holds(collection):
    with transaction() as connection:
        save_batch(connection, collection, Batch(deleted=table(post("1")).select(DELETED_SCHEMA.names)))
    save(collection, post("1"), post("2"))
    assert select("select id from posts") == [("2",)]


def test_a_count_seen_in_between_is_not_hidden_by_a_later_copy_without_counts(collection):
    for days, likes in ((0, 5), (2, None), (1, 900)):
        save(collection, post("1", likes=likes, seen_at=NOON + timedelta(days)))
    assert select("select likes from posts") == [(900,)]


def test_a_post_that_is_crawled_again_and_again_keeps_no_versions(collection):
    for hours in range(3):
        save(collection, post("1", likes=hours, seen_at=NOON + timedelta(hours=hours)))
    assert select("select from post_versions") == []


def test_the_strictest_restriction_holds_and_a_closed_day_stops_quoting_the_post(collection):
    save(collection, *week_posts(0, 5))
    analyse()
    quoted = (
        "select id from topics join stored_posts on post_key = any(examples || title_post) where day = %s"
    )
    [(id,), *_] = select(quoted, MONDAY)
    for hours, restriction in enumerate([UNQUOTABLE, ADULT, UNQUOTABLE, None]):
        amendment = table(post(id, restriction=restriction, seen_at=NOON + timedelta(hours=hours)))
        save(collection, *keep_columns(amendment, ["restriction"]).to_pylist())
    assert select("select restriction from stored_posts where id = %s", id) == [(ADULT,)]
    assert "preprocess" in analyse()[0]
    assert (id,) not in select(quoted, MONDAY)


def test_a_handle_changes_the_analysis_only_if_it_is_muted(collection):
    select("""update collections set configured = '{"muted_authors": ["@Loud.example"]}' returning 1""")
    save(collection, post("1"), post("2"))
    save(collection, post("1", handle="quiet.example"))
    assert select(VERSIONS) == [(2, 1, 0)]
    save(collection, post("2", handle="loud.example"))
    assert select(VERSIONS) != [(2, 1, 0)]


def test_a_post_that_was_crawled_while_the_clock_was_ahead_still_takes_edits_and_counts(collection):
    now = datetime.now(UTC)
    save(collection, post("1", "Fgo", likes=9, replies=2, seen_at=now + timedelta(10)))
    save(collection, post("1", "Fog", likes=5, seen_at=now))
    assert select("select text, likes, replies, seen_at from stored_posts") == [("Fog", 5, 2, now)]


def test_ids_that_mean_something_to_sql_are_known_again(collection):
    posts = [post(id) for id in ('a"b', "a\\", "NULL", "{x,y}", " ", "it's", "%s", "a\nb")]
    assert (save(collection, *posts), save(collection, *posts)) == (len(posts), 0)
