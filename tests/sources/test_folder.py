from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from hottopic.errors import HottopicError
from hottopic.sources import folder
from tests.made_up import select
from tests.sources.crawling import as_lines, crawl, set_cursors, stored_texts, texts
from tests.sources.fakes import make_posts
from tests.store.posts.shortcuts import unrecord_suppliers

pytestmark = pytest.mark.usefixtures("collection")
INBOX = {"type": "folder", "path": "inbox"}


@pytest.fixture
def inbox(home):
    Path("hottopic.toml").touch()
    Path("inbox").mkdir()
    return Path("inbox")


@pytest.fixture
def reads(monkeypatch):
    names, store_file = [], folder.store_file

    def note_read(connection, collection, path, *rest):
        names.append(path.name)
        return store_file(connection, collection, path, *rest)

    monkeypatch.setattr(folder, "store_file", note_read)
    return names


def test_only_new_and_changed_files_are_read(inbox, reads):
    assert crawl(INBOX) == 0
    posts = make_posts(30)
    (inbox / "a.jsonl").write_text(as_lines(posts[:10]))
    (inbox / "b.jsonl").write_text(as_lines(posts[10:20])[:-20])  # cut off in its last line
    (inbox / "c.jsonl.part").write_text("{")
    (inbox / "d.jsonl").touch()
    assert crawl(INBOX) == 19
    assert crawl(INBOX) == 0
    (inbox / "b.jsonl").write_text(as_lines(posts[10:]))
    assert crawl(INBOX) == 11
    assert reads == ["a.jsonl", "b.jsonl", "b.jsonl"]
    assert stored_texts() == texts(posts)


def test_a_bad_file_blocks_no_other_and_is_reported_until_it_is_mended(inbox, reads):
    (inbox / "a.csv").write_text("colour,size\nred,3\n")
    (inbox / "b.jsonl").write_text(as_lines(make_posts(3)))
    for _ in range(2):
        with pytest.raises(HottopicError, match=r"a\.csv.*The other files were read"):
            crawl(INBOX)
    assert (reads, len(stored_texts())) == (["a.csv", "b.jsonl"], 3)
    (inbox / "a.csv").write_text("created_at,text\n2025-03-10T12:00:00Z,mended\n")
    assert crawl(INBOX) == 1


def test_a_row_that_was_cut_short_gives_way_to_the_whole_one(inbox):
    rows = [f"{post.at.isoformat()},{post.text}\n" for post in make_posts(6)]
    for content in ("".join(rows[:3])[:-9], "".join(rows[:4]), "".join(rows[4:])):  # the last replaces it
        (inbox / "a.csv").write_text(f"created_at,text\n{content}")
        crawl(INBOX)
    assert stored_texts() == texts(make_posts(6))


def test_half_an_archive_does_not_block_a_whole_one(inbox):
    with ZipFile(inbox / "a.zip", "w") as archive:
        archive.writestr("posts.jsonl", as_lines(make_posts(3)))
    (inbox / "0.zip").write_bytes((inbox / "a.zip").read_bytes()[:200])
    with pytest.raises(HottopicError, match=r"0\.zip.*cut off"):
        crawl(INBOX)
    assert stored_texts() == texts(make_posts(3))


def test_a_missing_folder_is_named(inbox):
    with pytest.raises(HottopicError, match="outbox: no such folder"):
        crawl(INBOX, path="outbox")


def test_a_file_rewritten_with_the_same_first_row_loses_no_post(inbox):
    posts = make_posts(6)
    for content in (posts[:3], posts[:1] + posts[3:]):
        (inbox / "latest.jsonl").write_text(as_lines(content))
        crawl(INBOX)
    assert stored_texts() == texts(posts)


def stored_hours():
    return select("select extract(hour from created_at at time zone 'UTC'), count(*) from posts group by 1")


def as_table(rows):
    return "id,created_at,text\n" + "".join(f"{n},2025-03-10 10:{n:02},post {n}\n" for n in rows)


@pytest.mark.parametrize("grown", [range(31), range(30, -1, -1)], ids=["appended", "rewritten"])
def test_a_file_that_grows_and_gets_a_zone_doubles_nothing(inbox, grown):
    (inbox / "a.csv").write_text(as_table(range(30)))
    crawl(INBOX)
    (inbox / "a.csv").write_text(as_table(grown))
    crawl(INBOX, source_timezone="-05:00")
    assert stored_hours() == [(15, 31)]


def test_taking_a_zone_out_of_the_settings_corrects_the_posts_too(inbox):
    (inbox / "a.csv").write_text(as_table(range(3)))
    for settings, hour in [({}, 10), ({"source_timezone": "-05:00"}, 15)] * 2:
        crawl(INBOX | settings)
        assert stored_hours() == [(hour, 3)]


def test_a_row_that_the_first_release_read_half_written_gives_way_too(inbox):
    cut = as_table(range(3))[:-3]
    (inbox / "a.csv").write_text(cut)
    crawl(INBOX)
    [(namespace,)] = select("select namespace from stored_posts where id = '2'")
    unrecord_suppliers()
    last_post = {"namespace": namespace.removeprefix("content:"), "id": "2"}
    set_cursors(ending=[len(cut), sha256(cut.encode()).hexdigest()], last_post=last_post)
    (inbox / "a.csv").write_text(as_table(range(4)))
    crawl(INBOX)
    assert stored_texts() == [f"post {n}" for n in range(4)]
