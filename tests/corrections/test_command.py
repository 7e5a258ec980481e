import json

from hottopic.cli.commands import story
from hottopic.report.publishing import publish_site
from tests.corrections.shortcuts import story_of
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day


def test_each_command_shows_on_the_site_at_once_and_starts_no_prefect(
    collection, hottopic, home, capsys, monkeypatch
):
    monkeypatch.delenv("PREFECT_API_URL")  # with it, no command would start a server in this home

    def read_site():
        files = (path for path in (home / "reports").rglob("*") if path.is_file())
        return {path.name: path.read_text() for path in files}

    def list_naming(words):
        return {name for name, page in read_site().items() if words in page}

    for day in (0, 1):
        rank_day(collection, day, {OTTERS: 12, BRIDGE: 8, COMET: 6}, others=20)
    link(collection)
    publish_site("default")
    before = read_site()
    otters, bridge, comet = map(story_of, (OTTERS, BRIDGE, COMET))

    hottopic("story", "rename", otters, "Zoo", "<script>babies")
    assert not list_naming("<script>babies") & {name for name in before if name.endswith(".html")}
    assert list_naming("Zoo &lt;script&gt;babies") >= {
        *("2025-03-10.html", "2025-03-11.html", "week-2025-03-10.html"),
        *("index.html", "stories.html", f"story-{otters}.html"),
    }
    story.merge(bridge, comet)
    assert not list_naming(f"story-{comet}.html") and f"story-{comet}.html" not in read_site()
    story.hide(otters)
    assert not list_naming("Zoo &lt;") | list_naming("Otter pups")
    capsys.readouterr()
    story.list_all(as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert [each["kind"] for each in listed] == ["rename", "merge", "hide"]

    for story_id in (otters, comet, otters):
        story.undo(story_id)
    assert read_site() == before
    assert not (home / "prefect").exists()
