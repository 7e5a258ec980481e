"""The commands, run as a user would."""

import csv
import io
import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.made_up import analyse, save, select, week_posts, write_days
from tests.watching import ask_prefect

TIMING_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


def list_imports(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_run_stores_what_detect_finds_and_forget_takes_a_post_back(hottopic, home, database, prefect_server):
    path = write_days("posts.csv", 5, 6)
    with path.open("a") as file:
        file.write("bad-row,soon,a post with no time,someone,0,0,0\n")
        file.write("odd-row,2025-03-16T10:00:00Z,Otter pups at the zoo \x1b[2J,someone,0,0,0\n")

    ran = hottopic("run", path, "--collection", "town")
    assert "Sunday 16 March 2025" in ran.stdout
    assert "bridge" in ran.stdout.lower()
    assert "skipped 1 bad" in ran.stderr
    assert "Flow run" not in ran.stdout + ran.stderr
    assert [line for (line,) in select("select line from skipped_rows")] == [
        len(path.read_text().splitlines()) - 1
    ]

    hottopic("detect", path, "--assignments", "out.csv")
    with Path("out.csv").open() as file:
        detected = {(row["id"], row["day"], row["rank"]) for row in csv.DictReader(file) if row["topic"]}
    stored = hottopic("sql", "select post_id, day, rank from topic_posts", "--csv").stdout
    assert {tuple(row) for row in csv.reader(io.StringIO(stored))} == detected | {("post_id", "day", "rank")}
    assert "\x1b" not in hottopic("sql", "select text from posts where id = 'odd-row'").stdout

    def count_traces():
        artifacts = ask_prefect(prefect_server, "artifacts", artifacts={"key": {"like_": "town"}})
        pages = [page.read_text() for page in home.glob("reports/**/*.html")]
        return str(artifacts).count("xylophon"), "".join(pages).count("xylophon")

    select("update topics set title = 'xylophonium' where rank = 1 returning 1")
    select("update analyses set published_at = null returning 1")
    hottopic("run", "--collection", "town")
    assert all(count_traces())
    quoted = select("select id from topics join stored_posts on post_key = title_post where rank = 1")
    hottopic("forget", *(f"--post={id}" for (id,) in quoted))
    assert count_traces() == (0, 0)


def test_top_and_sql_load_neither_prefect_nor_scikit_learn(hottopic, collection):
    save(collection, *week_posts(0, 6))
    analyse()
    top = hottopic("top", "--json", "--day", "2025-03-10", "--limit", 1, env=os.environ | TIMING_IMPORTS)
    [topic] = json.loads(top.stdout)
    assert (topic["rank"], topic["day"]) == (1, "2025-03-10")
    assert "Willa" in topic["keywords"]
    sql = hottopic("sql", "select 100 % 7 as rest, ':name' as word", env=os.environ | TIMING_IMPORTS)
    assert sql.stdout.split()[-2:] == ["2", ":name"]
    assert "psycopg" in list_imports(sql)
    assert not {"prefect", "sklearn", "pandas", "numba"} & (list_imports(top) | list_imports(sql))
    assert "rankings from 2025-03-10 to 2025-03-16" in hottopic("top", "--today", expect=1).stderr


def test_help_imports_only_the_command_line_library(hottopic):
    imported = list_imports(hottopic("--help", env=os.environ | TIMING_IMPORTS))
    assert "typer" in imported
    assert not {"numpy", "pyarrow", "pydantic", "rich", "sqlalchemy"} & imported


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "missing.csv"], "missing.csv"),
        (["run", "no-text.csv"], "text"),
        (["run", "--timezone", "Mars"], "no time zone"),
        (["sql", "select nothing"], 'column "nothing" does not exist'),
        (["top", "--collection", "other"], "Choose from: default"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_cause(hottopic, collection, arguments, cause):
    Path("no-text.csv").write_text("id,created_at\n1,2025-03-10T10:00:00Z\n")
    [line] = hottopic(*arguments, expect=1).stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    "url", ["postgres:/me:hunter2@host", "postgresql://me:hunter2@127.0.0.1:{port}/none"]
)
def test_a_bad_database_url_does_not_show_its_password(hottopic, database, monkeypatch, url):
    monkeypatch.setenv("HOTTOPIC_DATABASE_URL", url.format(port=urlsplit(database).port))
    [line] = hottopic("top", expect=1).stderr.splitlines()
    assert "hunter2" not in line
