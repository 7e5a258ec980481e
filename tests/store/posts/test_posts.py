from datetime import timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hottopic.posts import DELETED_SCHEMA, POST_SCHEMA, Batch, sort_posts
from hottopic.store.database import transaction
from hottopic.store.posts.saving import load_posts, save_batch
from tests.made_up import MONDAY, NOON, post, save, select, table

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
        assert load_posts(connection, collection, MONDAY).select(POST_SCHEMA.names) == sort_posts(posts)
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
    assert select(VERSIONS) == [(0, 2, 1), (1, 1, 0)]


def test_a_deletion_that_arrives_before_its_post_still_holds(collection):
    with transaction() as connection:
        save_batch(connection, collection, Batch(deleted=table(post("1")).select(DELETED_SCHEMA.names)))
    save(collection, post("1"), post("2"))
    assert select("select id from posts") == [("2",)]
