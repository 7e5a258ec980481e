"""What `detect` loads, as a process of its own."""

import subprocess
import sys

import pyarrow as pa
import pytest
from pyarrow import parquet

PROGRAM = """
import atexit, sys
from hottopic.cli.app import main
atexit.register(lambda: print("Loaded:", *sorted({"numba", "pandas", "sklearn"} & set(sys.modules))))
main()
"""


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-c", PROGRAM, *arguments], capture_output=True, text=True, check=True
    )


@pytest.mark.slow
def test_a_few_posts_are_ranked_without_the_large_libraries(tmp_path):
    texts = ["ferry hits harbour pier", "harbour ferry hits rocks", "ferry hits pier", "nice lunch"]
    (path := tmp_path / "posts.csv").write_text(
        "date,text\n" + "".join(f"2025-03-01,{text}\n" for text in texts)
    )
    printed = run("detect", path).stdout
    assert "4 posts, 1 topic" in printed
    assert printed.endswith("Loaded:\n")


@pytest.mark.slow
def test_times_in_nanoseconds_are_read_though_arrow_started_without_pandas(tmp_path):
    times = pa.array([1_740_830_400_000_000_001] * 2, pa.timestamp("ns"))
    edits = pa.ListArray.from_arrays([0, 1, 2], times)
    posts = pa.table({"created_at": times, "text": ["ferry late", ""], "edits": edits})
    parquet.write_table(posts, path := tmp_path / "posts.parquet")
    assert "1 March 2025" in run("detect", path).stdout
