"""The planner's samples of the columns keep nothing of deleted posts."""

import pytest

from hottopic.store.admin.statistics import renew_statistics
from hottopic.store.database import transaction
from tests.made_up import analyse, post, save, select, week_posts
from tests.store.posts.shortcuts import change, forget_author

SECRET = "Storm Willa flooded my xylophonium"


def list_samples_of(pattern):
    samples = "concat(most_common_vals, histogram_bounds, most_common_elems)"
    found = f"select tablename from pg_stats where schemaname = 'public' and {samples} ~* %s"
    return {table for (table,) in select(found, pattern)}


@pytest.fixture
def sampled(collection):
    save(collection, *week_posts(0), *(post(f"ada-{n}", SECRET, author="ada") for n in range(30)))
    analyse()
    with transaction() as connection:
        connection.exec_driver_sql("analyze")
    assert {"stored_posts", "topics"} <= list_samples_of("xylophon")


def test_forget_leaves_no_sample_of_the_posts(sampled, hottopic, prefect_server):
    hottopic("forget", "--author", "ada")
    assert list_samples_of(r"xylophon|\mada\M") == set()
    assert "stored_posts" in list_samples_of("willa")


def test_prune_leaves_no_sample_of_a_table_that_it_empties(sampled, hottopic, prefect_server):
    hottopic("prune", "--older-than", "1d")
    assert not select("select from stored_posts")
    assert "stored_posts" not in list_samples_of(".")


def test_an_index_of_an_emptied_table_keeps_no_sample(sampled):
    assert "topics_words_idx" in list_samples_of(".")
    select("delete from topics returning 1")
    change(renew_statistics)
    assert "topics_words_idx" not in list_samples_of(".")


def test_an_owner_who_is_no_superuser_can_renew_the_samples(sampled):
    forget_author("ada")
    with transaction() as connection:
        for (table,) in select("select tablename from pg_tables where schemaname = 'public'"):
            connection.exec_driver_sql(f"alter table {table} owner to pg_database_owner")
        connection.exec_driver_sql("set local role pg_database_owner")
        renew_statistics(connection)
    assert "stored_posts" not in list_samples_of("xylophon")
