import json
from pathlib import Path

import pytest

from tests.made_up import analyse, select
from tests.sources.crawling import as_lines, crawl, stored_gaps, stored_texts, texts
from tests.sources.fakes import (
    FakeFeeds,
    FakeHackerNews,
    FakeJetstream,
    FakeMastodon,
    FakeWeibo,
    FakeX,
    make_posts,
    make_story,
)
from tests.watching import blocking, wait_for

pytestmark = pytest.mark.usefixtures("collection")


@pytest.fixture
def start_crawl(start):
    return lambda settings: start(
        "tests.sources.crawling", json.dumps(settings), cwd=Path(__file__).parents[2]
    )


@pytest.mark.parametrize("kind", [FakeMastodon, FakeX, FakeWeibo])
def test_a_kill_between_a_page_and_its_cursor_loses_and_doubles_nothing(fake, database, start_crawl, kind):
    server = fake(kind, make_posts(180))
    server.stall_at = {FakeMastodon: 3, FakeX: 2, FakeWeibo: 2}[kind]
    process = start_crawl(server.settings)
    assert server.stalled.wait(60), process.log.read_text()
    with blocking(database, "lock table cursors") as wait_for_session:
        server.released.set()
        wait_for_session(process)
        process.kill()
    assert (0 < len(stored_texts()) < 180) is (kind is not FakeWeibo)  # whose pages are saved together

    server.posts += make_posts(15, first=181)
    crawl(server.settings)
    assert stored_texts() == texts(server.posts)
    assert (select("select posts from days"), stored_gaps()) == ([(195,)], [])


def test_a_kill_in_the_middle_of_the_stream(fake, start_crawl):
    server = fake(FakeJetstream, make_posts(180))
    server.faults = [(100, "ConsumerTooSlow"), (30, "stall")]
    process = start_crawl(server.settings)
    assert server.stalled.wait(60), process.log.read_text()
    process.kill()
    assert len(stored_texts()) == 100
    assert crawl(server.settings) == 80
    assert stored_texts() == texts(server.posts)


def test_a_kill_between_a_file_and_its_cursor(database, start_crawl, tmp_path):
    posts, settings = make_posts(20), {"type": "folder", "path": str(tmp_path / "inbox")}
    Path("inbox").mkdir()
    Path("inbox/a.jsonl").write_text(as_lines(posts))
    with blocking(database, "lock table cursors in share mode") as wait_for_session:
        process = start_crawl(settings)
        wait_for_session(process)
        process.kill()
    assert crawl(settings) == 20
    assert stored_texts() == texts(posts)


@pytest.mark.parametrize("kind", [FakeFeeds, FakeHackerNews])
def test_the_sources_without_an_account_reach_a_ranking_through_a_kill(fake, database, start_crawl, kind):
    stories = [make_story(number, size) for number, size in enumerate((24, 12))]
    server = fake(kind, stories[0] + stories[1])
    server.feeds, server.most_hits = 12, 10
    server.stall_at = {FakeFeeds: 12, FakeHackerNews: 3}[kind]
    process = start_crawl(server.settings)
    wait_for(lambda: server.stalled.is_set() and stored_texts())
    process.kill()
    assert len(stored_texts()) < 36

    server.released.set()
    crawl(server.settings)
    analyse()
    ranked = select("""select array_agg(text order by text collate "C")
                       from topic_posts join posts using (post_key)
                       group by rank order by count(*) desc""")
    assert ranked == [(texts(story),) for story in stories]
    assert (select("select posts from days"), stored_gaps()) == ([(36,)], [])
