import traceback

import pytest

from hottopic.errors import HottopicError
from hottopic.importing.options import ReadOptions
from hottopic.store.database import query, transaction
from hottopic.tasks.failures import TransientError, withholding_details
from hottopic.tasks.ingest import import_file

WORDS = "confidential " + "words"  # in two parts, since a traceback shows the lines of this file


def let_out(fail):
    """Return the error that Prefect would get, having checked all that it would record of it."""
    with pytest.raises(HottopicError) as caught, withholding_details():
        fail()
    assert WORDS not in "".join(traceback.format_exception(caught.value))
    return caught.value


def test_a_bug_is_located_and_its_text_goes_only_to_standard_error(capsys, monkeypatch):
    monkeypatch.setattr("hottopic.tasks.failures._printed", set())
    for _ in range(2):
        assert str(let_out(lambda: {}[WORDS])).startswith("An unexpected KeyError in hottopic.")
    assert capsys.readouterr().err.count(WORDS) == 1


def test_the_error_behind_one_of_ours_is_left_out():
    def fail():
        raise HottopicError("the server's answer cannot be read") from ValueError(WORDS)

    assert str(let_out(fail)) == "the server's answer cannot be read"


def test_postgresql_is_quoted_about_itself_but_not_about_a_value(database):
    def run(sql):
        with transaction() as connection:
            query(connection, sql, words=WORDS)

    assert "unexpected DataError" in str(let_out(lambda: run("select cast(:words as integer)")))
    lost = let_out(lambda: run("select pg_terminate_backend(pg_backend_pid()), :words"))
    assert isinstance(lost, TransientError)
    assert str(lost).startswith("PostgreSQL: ")


@pytest.mark.parametrize(
    "content", ['{"%s (a)": 1}', '[{"user": {"%s": 1}, "line\\nbreak": 2}]', "12,2025-01-01 10:00,%s\n"]
)
def test_the_keys_or_first_row_of_a_refused_file_are_left_out(collection, tmp_path, content):
    (path := tmp_path / "posts").write_text(content % WORDS)
    error = let_out(lambda: import_file.fn("default", path, ReadOptions()))
    assert "give --column" in str(error)
