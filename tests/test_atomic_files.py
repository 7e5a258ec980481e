import os
from pathlib import Path

import pytest

from hottopic.output.atomic_files import open_whole, write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "out"
    write_whole(path, "old")
    with pytest.raises(ZeroDivisionError), open_whole(path) as file:
        file.write(b"half")
        raise ZeroDivisionError
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_link_is_written_through_even_before_its_file_exists(tmp_path):
    link, real = tmp_path / "link", tmp_path / "real"
    link.symlink_to(real)
    for content in ("first", "second"):
        write_whole(link, content)
        assert link.is_symlink() and real.read_text() == content


def test_permissions_are_kept_unless_the_file_is_private(tmp_path):
    path = tmp_path / "out"
    path.touch()
    path.chmod(0o640)
    write_whole(path, "é")
    assert (path.stat().st_mode & 0o777, path.read_bytes()) == (0o640, "é".encode())
    write_whole(path, "secret", is_private=True)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_pipe_stays_a_pipe(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(path, "through")
        assert reader.read() == b"through" and path.is_fifo()


def test_standard_output_keeps_what_it_has_when_it_is_a_file(capfd):
    os.write(1, b"before ")
    write_whole(Path("/dev/stdout"), "during ")
    os.write(1, b"after")
    assert capfd.readouterr().out == "before during after"


def test_an_error_names_the_path_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing/out\.csv"):
        write_whole(tmp_path / "missing" / "out.csv", "")
    with pytest.raises(IsADirectoryError):
        write_whole(tmp_path, "")
