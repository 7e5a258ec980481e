import bz2
import gzip
import io
import json
import lzma
import os
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from hottopic.errors import HottopicError
from hottopic.importing import files, limits
from hottopic.importing.discovery import find_files
from hottopic.importing.files import read_batches, read_posts
from hottopic.importing.options import ReadOptions
from hottopic.posts import POST_SCHEMA
from tests.importing.archives import tar_up, zip_up

CSV = b"id,created_at,text\n1,2025-03-03T10:00:00Z,Fog\n"


def compress_with_zstd(content):
    return pa.compress(content, "zstd", asbytes=True)


def read_texts(*paths):
    return read_posts(paths, ReadOptions()).posts["text"].to_pylist()


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        bz2.compress,
        lzma.compress,
        compress_with_zstd,
        lambda content: zip_up({"a/posts.csv": content, "__MACOSX/a/._posts.csv": "x", "../out.csv": "x"}),
    ],
)
def test_compression_is_recognised_by_content(write, pack):
    assert read_texts(write(pack(CSV))) == ["Fog"]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, compress_with_zstd])
@pytest.mark.parametrize("pack", [zip_up, tar_up])
def test_a_compressed_archive_gives_its_exports_by_name(write, pack, compress):
    members = {"b.csv": CSV.replace(b"Fog", b"Sun"), "photo.jpg": b"x", "/a.csv": CSV, "../c.csv": b"x"}
    assert read_texts(write(compress(pack(members)))) == ["Fog", "Sun"]


def test_a_compressed_workbook_is_read(write):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for line in CSV.decode().splitlines():
        workbook.active.append(line.split(","))
    workbook.save(file)
    assert read_texts(write(gzip.compress(file.getvalue()))) == ["Fog"]


@pytest.mark.parametrize("pack", [lambda zeros: b"PAR1" + zeros, lambda zeros: tar_up({"a.csv": zeros})])
def test_what_unpacks_to_too_much_is_refused(write, monkeypatch, pack):
    monkeypatch.setattr(limits, "MIN_UNPACKED_LIMIT_BYTES", 0)
    with pytest.raises(HottopicError, match="unpacks to over 1,000 times"):
        read_texts(write(bz2.compress(pack(bytes(1 << 20)))))


def test_a_scratch_folder_is_made_only_if_needed_and_removes_those_of_killed_processes(
    write, tmp_path, monkeypatch
):
    plain, packed = write(CSV, "posts.csv"), write(zip_up({"posts.csv": CSV}), "posts.zip")
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with find_files([plain]):
        assert list(temporary.iterdir()) == []
    with find_files([packed]) as [in_use]:
        # A copy is what a kill leaves: the same files, and nobody holding the lock.
        abandoned = shutil.copytree(next(temporary.iterdir()), temporary / "hottopic-input-killed")
        assert read_texts(packed) == ["Fog"]
        assert (in_use.exists(), abandoned.exists()) == (True, False)
    assert list(temporary.iterdir()) == []


def test_a_folder_gives_its_exports(write, tmp_path):
    for name in ("in/.hidden.csv", "in/.git/a.csv", "in/photo.jpg", "in/README.txt", "in/~$lock.xlsx"):
        write(CSV, name)
    write("Crawled on Monday, by hand.\n", "in/notes.txt")
    write("", "in/empty.csv")
    exports = [write(CSV, "in/a.txt"), write(CSV, "in/b/posts.CSV")]
    with find_files([tmp_path / "in", exports[0]]) as found:
        assert found == exports


def test_an_account_archive_gives_only_its_posts(write, tmp_path):
    def script(text):
        tweet = {"id_str": text, "created_at": "2025-03-03", "full_text": text, "retweeted": False}
        return "window.YTD.tweets.part0 = " + json.dumps([{"tweet": tweet}])

    for name in ("tweets", "tweets-part1", "deleted-tweets", "direct-messages"):
        write(script(name), f"x/data/{name}.js")
    write("{}", "x/assets/manifest.json")
    packed = [Path(shutil.make_archive(tmp_path / "x", kind, tmp_path / "x")) for kind in ("zip", "gztar")]
    for path in (tmp_path / "x", *packed):
        assert read_texts(path) == ["tweets-part1", "tweets"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CSV))))
    with find_files([Path("-")]) as [spooled]:
        assert read_texts(spooled) == ["Fog"]
    assert not spooled.exists()


def test_a_workbook_with_notes_a_title_and_two_sheets_of_posts(read_rows):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on the crawl"])
    for rows in (
        [
            ["Harbour"],
            [],
            ["id", "time", "text"],
            [1, datetime(2025, 3, 3), 404],
            [2.0, datetime(2025, 3, 3, 9), "Fog"],
        ],
        [["text", "date", "id"], ["Sun", datetime(2025, 3, 4), 1.8965e18]],
    ):
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(file := io.BytesIO())
    posts = read_rows(file.getvalue())
    assert [(post["text"], post["time"]) for post in posts] == [
        *(("404", "2025-03-03 00:00:00"), ("Fog", "2025-03-03 09:00:00"), ("Sun", "2025-03-04"))
    ]
    assert [post["namespace"] == "content" for post in posts] == [False, False, True]


def test_parquet(read_rows):
    time = pa.array([datetime(2025, 3, 3, 10, tzinfo=UTC)], pa.timestamp("ns", "Asia/Tokyo"))
    columns = {
        "id": [2**62 + 1],
        "time": time,
        "text": ["Fog"],
        "user": [{"screen_name": "ana"}],
        "likes": [3.0],
    }
    pyarrow.parquet.write_table(pa.table(columns), file := io.BytesIO())
    [post] = read_rows(gzip.compress(file.getvalue()))
    assert (post["id"], post["time"], post["author"], post["likes"]) == (
        str(2**62 + 1),
        "2025-03-03 10:00:00",
        "ana",
        3,
    )


def test_a_file_streams_in_batches(write, small_blocks, monkeypatch):
    monkeypatch.setattr(files, "BATCH_ROWS", 20)
    path = write([{"id": n, "created_at": "2025-03-03", "text": "Fog"} for n in range(100)])
    batches = [batch.posts for batch in read_batches(path, ReadOptions())]
    assert all(batch.schema == POST_SCHEMA and len(batch) < 30 for batch in batches)
    assert pa.concat_tables(batches)["id"].to_pylist() == [str(n) for n in range(100)]


def test_seen_at_is_the_rows_own_else_the_flags_else_the_files(write):
    own, flag, modified = (datetime(2025, 3, day, tzinfo=UTC) for day in (4, 5, 6))
    path = write(f"created_at,text,crawl_time\n2025-03-03,Fog,{own}\n2025-03-03,Sun,\n")
    os.utime(path, (modified.timestamp(),) * 2)
    for options, expected in [(ReadOptions(), modified), (ReadOptions(collected_at=flag), flag)]:
        assert read_posts([path], options).posts["seen_at"].to_pylist() == [own, expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"[]", "no posts"),
        (b"id,created_at,text\n", "no posts"),
        (b"id,created_at\n1,2025-03-03\n", "--column text="),
        (b'{"id": 1, "created_at": "2025-03-03"}\n', "--column text="),
        (b"time,text\nnever,Fog\n", "at line 2, the time 'never' cannot be read"),
        (b"time,text\n2025-03-03,\n2025-03-04,\n", "every text is empty"),
        (gzip.compress(CSV)[:-9], "damaged or cut off"),
        (b"PAR1" + CSV, "damaged or cut off"),
        (zip_up({"photo.jpg": "x"}), "no file of posts"),
        (zip_up({"[Content_Types].xml": "x"}), "workbook cannot be read"),
        (b"\x89PNG" + bytes(range(256)) * 9, "not text"),
    ],
    ids=range(12),
)
def test_a_refusal_names_the_file_and_the_cause(write, content, cause):
    with pytest.raises(HottopicError, match=f"^[^\n]*posts: [^\n]*{cause}[^\n]*$"):
        read_texts(write(content))


def test_a_missing_file(tmp_path):
    with pytest.raises(HottopicError, match=r"gone\.csv: no such file"):
        read_texts(tmp_path / "gone.csv")


def test_a_mastodon_archive_gives_only_its_outbox(write, tmp_path):
    for name in ("outbox", "actor", "likes", "bookmarks"):
        write("{}", f"archive/{name}.json")
    with find_files([tmp_path / "archive"]) as found:
        assert [file.name for file in found] == ["outbox.json"]
