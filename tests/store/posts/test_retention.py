from datetime import timedelta

import pytest

from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.store.collections import open_collection
from hottopic.store.database import transaction
from hottopic.store.posts.retention import forget_author, forget_post, prune_days
from tests.made_up import MONDAY, NOON, analyse, post, save, select, week_posts

TOPICS = "select day, rank, topic_id from hot_topics order by 1, 2"


@pytest.fixture
def analysed(collection):
    """Day 0 is closed and day 5 open."""
    secret = post("secret", "Storm Willa flooded my xylophonium", author="Ada")
    save(collection, *week_posts(0, 5), secret, post("echo", f"RT @ada: {secret['text']}", repost_of="@ada"))
    analyse()
    return collection


def change(action, *arguments):
    with transaction() as connection:
        return action(connection, *arguments)


def count_rows_holding(word):
    tables = select("select tablename from pg_tables where schemaname = 'public'")
    return sum(select(f"select count(*) from {name} t where t::text ~* %s", word)[0][0] for (name,) in tables)


def test_a_forgotten_author_is_in_no_table_and_does_not_come_back(analysed):
    assert count_rows_holding(r"xylophon|\mada\M") >= 3
    assert change(forget_author, analysed, "@ADA") == 2
    assert save(analysed, post("other", "new words", author="ada"), post("again", repost_of="@Ada")) == 0
    assert count_rows_holding(r"xylophon|\mada\M") == 0


def test_a_closed_day_loses_the_post_and_its_words_without_clustering_again(analysed):
    before = select(TOPICS)
    [(topic_id, title, posts, quoted)] = select(
        """select topic_id, title, posts, id from topics join stored_posts on post_key = title_post
           where rank = 1 and day = %s""",
        MONDAY,
    )
    assert change(forget_post, [analysed], quoted) == 1
    assert analyse() == {}
    assert select(TOPICS) == before
    [(new_title, new_posts)] = select("select title, posts from hot_topics where topic_id = %s", topic_id)
    assert new_title not in ("", title)
    assert new_posts == posts - 1
    assert save(analysed, *week_posts(0)) == 0


def test_a_closed_day_can_be_ranked_again_after_a_deletion(analysed):
    change(forget_author, analysed, "ada")
    save(analysed, week_posts(0)[0] | {"likes": 50, "seen_at": NOON + timedelta(9)})
    assert analyse() == {0: ["rank"]}


def test_an_open_day_is_analysed_again(analysed):
    change(forget_post, [analysed], week_posts(5)[0]["id"])
    assert list(analyse()) == [5]


def test_a_day_can_lose_its_last_post(collection):
    save(collection, post("only"))
    analyse()
    change(forget_post, [collection], "only")
    analyse()
    assert select("select count(*) from posts") == select("select count(*) from hot_topics") == [(0,)]


def test_an_id_that_two_posts_share_is_refused(collection):
    other = change(open_collection, "other", Choices())
    save(collection, post("1"))
    save(other, post("1", namespace="another file"))
    with pytest.raises(HottopicError, match="2 different posts"):
        change(forget_post, [collection, other], "1")


def test_pruning_keeps_rankings_and_history_and_is_never_recomputed(analysed):
    topics, history = select(TOPICS), select("select count(*) from term_counts")
    assert change(prune_days, analysed, MONDAY + timedelta(1)) == len(week_posts(0)) + 2
    for view in ("posts", "post_terms", "topic_posts"):
        assert select(f"select distinct day from {view}") == [(MONDAY + timedelta(5),)]
    assert save(analysed, *week_posts(0)) == 0
    assert analyse() == {}
    assert (select(TOPICS), select("select count(*) from term_counts")) == (topics, history)


def test_posts_that_were_never_analysed_are_not_pruned(collection):
    save(collection, post("1"))
    with pytest.raises(HottopicError, match="not yet analysed"):
        change(prune_days, collection, MONDAY + timedelta(1))


def test_reposts_go_too_unless_the_id_may_be_another_files_row_number(collection):
    long_id = "1234567890123"
    save(collection, post(long_id, author="ada"), post("7", author="ada"))
    save(collection, post("echo", repost_of=long_id), post("unrelated", namespace="other", repost_of="7"))
    change(forget_author, collection, "ada")
    save(collection, post("later echo", repost_of=long_id))
    assert select("select id from posts") == [("unrelated",)]
