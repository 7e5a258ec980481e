from pathlib import Path

from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import import_file
from tests.made_up import select

ROWS = "id,created_at,text\n1,2025-03-10 22:00,Fog\n2,soon,Rain\n"


def test_a_corrected_flag_replaces_the_earlier_reading(collection):
    Path("posts.csv").write_text(ROWS)
    for reading in (ReadOptions(), ReadOptions(source_timezone="America/New_York"), ReadOptions()):
        import_file.fn("default", Path("posts.csv"), reading)
    assert select("select id, day::text from posts") == [("1", "2025-03-11")]
    assert select("select line from skipped_rows") == [(3,)]


def test_a_growing_file_keeps_each_post_and_each_bad_row_once(collection):
    for content in (ROWS, ROWS + "3,2025-03-10 23:00,Sun\n"):
        Path("posts.csv").write_text(content)
        import_file.fn("default", Path("posts.csv"), ReadOptions())
    assert select("select id from posts order by id") == [("1",), ("3",)]
    assert select("select line, content from skipped_rows") == [(3, "2,soon,Rain")]
