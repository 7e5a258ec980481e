import json
from pathlib import Path

import pytest

from tests.made_up import select
from tests.sources.crawling import as_lines, crawl, stored_gaps, stored_texts, texts
from tests.sources.fakes import FakeJetstream, FakeMastodon, FakeWeibo, FakeX, make_posts
from tests.watching import blocking

pytestmark = pytest.mark.usefixtures("collection")


@pytest.fixture
def start_crawl(start):
    return lambda settings: start(
        "tests.sources.crawling", json.dumps(settings), cwd=Path(__file__).parents[2]
    )


@pytest.mark.parametrize("kind", [FakeMastodon, FakeX, FakeWeibo])
def test_a_kill_between_a_page_and_its_cursor_loses_and_doubles_nothing(fake, database, start_crawl, kind):
    server = fake(kind, make_posts(180))
    server.stall_at = 2
    process = start_crawl(server.settings)
    assert server.stalled.wait(60), process.log.read_text()
    with blocking(database, "lock table cursors") as wait_for_session:
        server.released.set()
        wait_for_session(process)
        process.kill()
    assert len(stored_texts()) == {FakeMastodon: 40, FakeX: 100, FakeWeibo: 0}[kind]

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
