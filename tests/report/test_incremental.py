"""A site that is written change by change is the same as one written from scratch."""

import shutil
from datetime import timedelta

from hottopic.config.settings import Choices
from hottopic.forgetting.requests import forget
from hottopic.pipeline.stored_batches import rank_days
from hottopic.store.database import transaction
from hottopic.tasks.link import link_stories
from hottopic.tasks.plan import plan_days
from tests.corrections.shortcuts import correct, story_of
from tests.made_up import MONDAY, save, select, week_posts
from tests.report.shortcuts import publish

RECORDS = ("pages", "week_pages", "story_pages", "topic_evidence")
INDEX = ("indexed_days", "word_blocks", "distinctive_words")


def add_days(collection, *days):
    """Store the made-up week's days from a Friday on, so that they span two weeks. Each post is unique."""
    for day in days:
        posts = week_posts(day)[::2]
        for number, post in enumerate(posts):
            post["text"] += f" q{day}x{number}q"
            post["created_at"] += timedelta(4)
        save(collection, *posts)


def test_after_each_kind_of_change(collection, home):
    folder = home / "reports" / "default"

    def read_site():
        publish()
        return {path.name: path.read_text() for path in folder.iterdir()}

    def check(tables=RECORDS + INDEX):
        due = [(single.days[0], single.options) for single in plan_days.fn("default", Choices())]
        assert not any(result.error for result in rank_days("default", due, is_backfill=False))
        link_stories.fn("default")
        site = read_site()
        shutil.rmtree(folder)
        for table in tables:
            select(f"delete from {table} returning 1")
        assert site == read_site()
        return "".join(site.values())

    add_days(collection, 0, 2, 3, 4)
    check()
    add_days(collection, 5)
    check()
    add_days(collection, 1)
    before = check()

    [(post_id, text)] = select(
        """select p.id, p.text from topics t join analyses a using (analysis_id)
           join stored_posts p on p.post_key = t.title_post where a.day = %s and t.rank = 1""",
        MONDAY + timedelta(4),
    )
    with transaction() as connection:
        forget(connection, collection, [], [post_id])
    mark = text.split()[-1]
    assert mark in before and mark not in check()

    correct("rename", story_of("bus strike"), "Walkout")
    assert "Walkout" in check()
    correct("hide", story_of("Willa"))
    check(RECORDS)  # the index stays: a topic's words are distinctive among the topics shown when it was made
