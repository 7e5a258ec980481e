"""What is asked of Bluesky and Mastodon about posts that are stored and ranked."""

from statistics import mean

import pytest

from hottopic.flows import lookups as flow
from hottopic.tasks import lookups as tasks
from hottopic.tasks.crawl import read_source
from tests.made_up import analyse, select
from tests.sources.crawling import configure, find_problems, stored_texts, texts
from tests.sources.fakes import (
    FakeAppView,
    FakeJetstream,
    FakeMastodon,
    commit,
    make_story,
    now,
    uri,
    yesterday,
)

pytestmark = pytest.mark.usefixtures("collection")

HEAT = """select h.rank, heat from hot_topics h join topic_posts using (topic_id)
          group by 1, 2 order by min(post_id)"""
QUOTED = """select distinct p.id, p.handle from topics t
            join stored_posts p on p.post_key = any(t.examples || t.title_post)"""


@pytest.fixture
def run(monkeypatch):
    """Rank and look up as a run does, with no Prefect around it."""
    for name in ("look_up_posts", "withhold_unchecked_quotes"):
        monkeypatch.setattr(flow, name, getattr(tasks, name).fn)

    def run(**choices):
        analyse(**choices)
        flow.look_up_and_rank_again("default", lambda: analyse(**choices))

    return run


@pytest.fixture
def bluesky(fake):
    """Crawls the posts, and returns the AppView that knows them."""

    def start(posts):
        stream, app_view = fake(FakeJetstream), fake(FakeAppView, posts)
        stream.events = [commit(post) for post in sorted(posts, key=lambda post: post.at)]
        configure(stream.settings | {"counts_url": app_view.url})
        read_source("default", "bluesky")
        return app_view

    return start


def make_stories(count, size, is_today=False):
    posts = [post for number in range(count) for post in make_story(number, size)]
    for post in posts if is_today else []:
        post.at = yesterday(days=1) + (now() - yesterday(days=1)) * (post.number % 1000) / 1000
    return posts


@pytest.mark.parametrize(
    ("is_today", "choices"), [(False, {}), (True, {}), (True, {"method": "kmeans", "topics": 3})]
)
def test_no_labelled_or_vanished_post_is_quoted_and_the_others_have_handles(bluesky, run, is_today, choices):
    app_view = bluesky(make_stories(3, 30, is_today))
    analyse(**choices)
    first_choice = dict(select(QUOTED))
    barred = [post for post in app_view.posts if uri(post) in first_choice]
    for place, post in enumerate(barred[1:]):
        post.labels = (["porn", "!no-unauthenticated", "spam"][place % 3],)
    app_view.posts.remove(barred[0])
    run(**choices)
    quoted = dict(select(QUOTED))
    assert len(quoted) >= 3
    assert quoted.keys().isdisjoint(first_choice)
    assert all(handle.endswith(".example") for handle in quoted.values())
    assert select("select count(*) from topics where examples = '{}'") == [(0,)]

    late = next(post for post in app_view.posts if uri(post) in quoted)
    late.labels = ("!hide",)
    run(**choices)
    assert uri(late) not in dict(select(QUOTED))


def test_a_topic_of_posts_that_moderators_call_adult_goes_whole(bluesky, run):
    posts = make_stories(3, 30, is_today=True)
    for post in posts[:30]:
        post.labels = ("porn",)
    bluesky(posts)
    run()
    in_topics = {id for (id,) in select("select post_id from topic_posts")}
    assert in_topics == set(map(uri, posts[30:]))


def test_it_is_no_failure_if_the_rest_of_an_adult_topic_was_taken_down(bluesky, run):
    app_view = bluesky(make_stories(3, 40, is_today=True))
    analyse()
    quoted = dict(select(QUOTED))
    app_view.posts = [post for post in app_view.posts if uri(post) in quoted]
    app_view.posts[0].labels = ("porn",)
    tasks.look_up_posts.fn("default", is_first_round=True)
    assert select("select lookup_error from crawls") == [(None,)]
    assert select("select count(*) >= 25 from posts where restriction = 'unquotable'") == [(True,)]


def test_nothing_unchecked_is_quoted_while_lookups_fail(bluesky, run):
    app_view = bluesky(make_stories(3, 30, is_today=True))
    app_view.faults = [(400, {"error": "InvalidRequest"})]
    run()
    assert select(QUOTED) == []
    assert select("select distinct title = name from topics") == [(True,)]
    read_source("default", "bluesky")
    assert any("cannot look up" in problem for problem in find_problems())
    run()
    assert len(select(QUOTED)) >= 3
    assert find_problems() == []


def test_posts_can_be_checked_outside_a_ranking(bluesky):
    app_view = bluesky(make_story(0, 3))
    fine, labelled, gone = map(uri, app_view.posts)
    app_view.posts[1].labels = ("porn",)
    del app_view.posts[2]
    assert tasks.find_unquotable("default", [fine, labelled, gone, "12345"]) == {labelled, gone}
    app_view.faults = [(400, {})]
    assert tasks.find_unquotable("default", [fine, "12345"]) == {fine}


def test_counts_are_sampled_once_a_day_and_favour_no_topic(bluesky):
    app_view = bluesky(make_story(0, 60) + make_stories(34, 20)[20:])
    assert not tasks.look_up_posts.fn("default", True)
    analyse()
    versions = select("select posts_version from days")

    quote_requests = -(-len(select(QUOTED)) // 25)
    app_view.faults = [None] * (quote_requests + 1) + [(400, {"error": "InvalidRequest"})]
    assert not tasks.look_up_posts.fn("default", True)
    assert select("select count(likes) from posts") == [(0,)]

    assert tasks.look_up_posts.fn("default", True)
    asked = len(app_view.requests)
    assert not tasks.look_up_posts.fn("default", False)
    assert len(app_view.requests) == asked
    assert select("select posts_version from days") == versions  # nothing needs clustering again

    sampled = select("""select rank, count(*), count(likes)
                        from topic_posts join posts using (post_key) group by rank""")
    assert all(known == (min(size, 50) if rank <= 30 else 0) for rank, size, known in sampled)

    # Attention is spread alike in every topic, so the counts must not lift those that have them.
    before = select(HEAT)
    analyse()
    gains = [(rank, heat / was) for (rank, was), (_, heat) in zip(before, select(HEAT), strict=True)]
    with_counts = mean(gain for rank, gain in gains if rank <= 30)
    assert with_counts == pytest.approx(mean(gain for rank, gain in gains if rank > 30), rel=0.05)


def test_a_method_that_ranks_by_influence_gets_counts_for_the_whole_day(bluesky, run):
    bluesky(make_stories(2, 60))
    run(method="fcm", topics=2)
    assert select("select count(likes) from posts") == [(120,)]
    assert select("select min(influence / posts) > 2 from topics join analyses using (analysis_id)") == [
        (True,)
    ]


def test_mastodon_gives_fresh_counts_and_deletions(fake, run):
    posts = make_stories(2, 30)
    server = fake(FakeMastodon, posts)
    configure(server.settings)
    read_source("default", "mastodon")
    del server.posts[7]
    for post in server.posts:
        post.likes = 50
    run()
    assert stored_texts() == texts(server.posts)
    assert select("select distinct likes from posts") == [(50,)]

    [(quoted_id,)] = select(
        "select id from topics join stored_posts on post_key = examples[1] where rank = 1"
    )
    server.posts = [post for post in server.posts if server.status(post)["uri"] != quoted_id]
    run()
    assert stored_texts() == texts(server.posts)


@pytest.mark.parametrize("has_lookups", [True, False])
def test_a_mastodon_server_that_is_closed_or_old_deletes_nothing(fake, run, has_lookups):
    server = fake(FakeMastodon, make_stories(2, 30))
    configure(server.settings)
    read_source("default", "mastodon")
    server.posts, server.has_lookups = [], has_lookups
    run()
    assert (len(stored_texts()), bool(find_problems())) == (60, has_lookups)
