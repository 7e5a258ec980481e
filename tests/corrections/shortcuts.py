"""Shortcuts for the tests of corrections."""

from hottopic.corrections.making import Corrector
from hottopic.corrections.owners import find_owner
from hottopic.store.database import transaction
from tests.made_up import select


def correct(action, story_id, *arguments):
    with transaction() as connection:
        return getattr(Corrector(connection, find_owner(connection, story_id)), action)(story_id, *arguments)


def story_of(text):
    """The id of the story that has most of the posts which contain the text, or None."""
    return select(
        """select mode() within group (order by story_id)
           from posts join topic_posts using (post_key) join hot_topics using (topic_id)
           where is_primary and text ilike %s""",
        f"%{text}%",
    )[0][0]


def read_views():
    views = ("hot_topics", "topic_posts", "sides", "stories", "alerts")
    return {view: select(f"select v::text from {view} v order by 1") for view in views}


def check_rankings():
    """Ranks have no holes, a story has one topic a day, and each topic counts its own posts."""
    for places in select(
        """select array_agg(rank order by rank), array_agg(size_rank order by size_rank),
                  array_agg(influence_rank order by influence_rank) from hot_topics group by day"""
    ):
        assert list(places) == [list(range(1, len(places[0]) + 1))] * 3
    assert not select(
        "select from hot_topics where story_id notnull group by day, story_id having count(*) > 1"
    )
    assert not select(
        """select from hot_topics h join topic_posts t using (topic_id) join posts p using (post_key)
           where is_primary group by topic_id, h.posts, h.authors
           having count(*) <> h.posts or count(distinct author) <> h.authors"""
    )
