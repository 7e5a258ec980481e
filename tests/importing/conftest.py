"""All posts in these tests are made up."""

import json

import pytest

from hottopic.importing.containers import streams
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions


@pytest.fixture
def write(tmp_path):
    """Write bytes, text, or a list of records as JSON Lines."""

    def write(content, name="posts"):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    return lambda content, name="posts", **options: read_posts([write(content, name)], ReadOptions(**options))


@pytest.fixture
def read_rows(read):
    """Give the posts as dictionaries, with the time as text, and insist that no row was skipped."""

    def read_rows(content, name="posts", **options):
        batch = read(content, name, **options)
        assert batch.skipped.to_pylist() == []
        layouts = {True: "%Y-%m-%d", False: "%Y-%m-%d %H:%M:%S"}
        return [
            post | {"time": post["created_at"].strftime(layouts[post["is_date_only"]])}
            for post in batch.posts.to_pylist()
        ]

    return read_rows


@pytest.fixture
def small_blocks(monkeypatch):
    """Make a small file stream as a large one does."""
    monkeypatch.setattr(streams, "HEAD_BYTES", 400)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 301)
