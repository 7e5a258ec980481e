from pathlib import Path

from tests.made_up import select
from tests.sources.crawling import crawl


def test_a_folder_keeps_columns_also_of_the_files_that_it_has_read_before(collection):
    Path("hottopic.toml").touch()
    Path("inbox").mkdir()
    Path("inbox/a.csv").write_text(
        "id,created_at,text,brand,mood\n1,2025-03-10T12:00:00Z,Late again,Acme,sad\n"
    )
    inbox = {"type": "folder", "path": "inbox"}
    crawl(inbox | {"keep": ["brand"]})
    assert select("select fields from posts") == [({"brand": "Acme"},)]
    crawl(inbox | {"keep": ["brand", "mood"]})
    assert select("select fields from posts") == [({"brand": "Acme", "mood": "sad"},)]
