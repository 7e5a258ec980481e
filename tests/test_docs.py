"""What the docs show must work."""

import re
from pathlib import Path

from hottopic.config.settings import Choices, load_settings
from hottopic.importing.options import ReadOptions
from hottopic.tasks.ingest import import_file, prepare_collection
from hottopic.tasks.link import link_stories
from tests.made_up import WEEK, analyse, select

ROOT = Path(__file__).parent.parent


def read_examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_each_documented_query_finds_something_in_the_demo(database):
    prepare_collection.fn("demo", Choices())
    import_file.fn("demo", WEEK, ReadOptions())
    analyse("demo")
    link_stories.fn("demo")
    queries = read_examples("sql.md", "sql")
    assert len(queries) == 10
    assert [query for query in queries if not select(query)] == []
    for view, columns in re.findall(
        r"^\| `(\w+)` \|.*\| `(.*)` \|$", (ROOT / "docs/sql.md").read_text(), re.M
    ):
        select(f"select {columns} from {view} limit 1")


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    [example] = read_examples("python.md", "python")
    exec(example, {})
    assert "bridge" in capsys.readouterr().out.lower()


def test_the_settings_example_loads(home):
    [example] = read_examples("settings.md", "toml")
    Path("hottopic.toml").write_text(example)
    assert load_settings().of_collection("default").report_at.minute == 30


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
