import re
import tomllib
from pathlib import Path

import pytest
from apprise import Apprise
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.sources import build_source, list_sources

pytestmark = pytest.mark.usefixtures("home")


def init(*arguments, answers=None):
    return CliRunner().invoke(app, ["init", *arguments], input=answers, catch_exceptions=False)


def read_sources(collection="default"):
    return {name: build_source(written) for name, written in list_sources(collection).items()}


def test_it_asks():
    assert "Next: hottopic run" in init(answers="Heat wave, #flood，台风\nEN\neurope/paris\n").stdout
    sources = read_sources()
    assert sources["bluesky"].keywords == ["Heat wave", "#flood", "台风"]
    assert sources["mastodon"].hashtags == ["heatwave", "flood", "台风"]
    assert sources["mastodon"].languages == sources["bluesky"].languages == ["en"]
    assert load_settings().of_collection("default").timezone == "Europe/Paris"


def test_hashtags_keep_their_marks_and_none_is_made_up():
    init("--keywords", "बाढ़, น้ำท่วม, வெள்ளம், می\u200cبارد, COVID-19, C++")
    assert read_sources()["mastodon"].hashtags == ["बाढ़", "น้ำท่วม", "வெள்ளம்", "می\u200cبارد", "covid19"]
    assert not read_sources()["mastodon"].trends


def test_mastodon_starts_from_the_trends_if_there_is_no_hashtag():
    init("--source", "mastodon", "--timezone", "UTC")
    assert (list(read_sources()), read_sources()["mastodon"].trends) == (["mastodon"], True)
    init("--source", "mastodon", "--source", "hackernews", "--keywords", "C++", "--force")
    assert [source.keywords for source in read_sources().values()] == [["C++"], ["C++"]]


def test_the_file_is_approved_wherever_it_is_written(monkeypatch):
    Path("other").mkdir()
    monkeypatch.chdir("other")
    init("--keywords", "a")
    path = Path("hottopic.toml")
    path.write_text(path.read_text().replace("# token_env", "token_env"))
    assert read_sources()["mastodon"].token_env == "MASTODON_TOKEN"


def test_flags_stay_text():
    keyword = 'a"b\\c] {{ 1 }} 🌊'
    init("--keywords", keyword, "--source", "bluesky", "--collection", "my.beat")
    assert {name: source.keywords for name, source in read_sources("my.beat").items()} == {
        "bluesky": [keyword]
    }


def test_every_line_that_is_turned_off_can_be_turned_on():
    init("--language", "fr")
    assert list(read_sources()) == ["bluesky"]
    path = Path("hottopic.toml")
    path.write_text(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", path.read_text()))
    assert list(read_sources()) == ["mastodon", "bluesky", "hackernews", "feeds", "x", "weibo", "folder"]
    [target] = load_settings().of_collection("default").notify
    assert Apprise.instantiate(target.get_secret_value().replace("${MAIL_PASSWORD}", "made-up")).secure


def test_a_file_is_replaced_only_when_asked_and_never_by_a_bad_one():
    path = Path("hottopic.toml")
    path.write_text("# mine")
    with pytest.raises(HottopicError, match="init --force"):
        init("--keywords", "a")
    with pytest.raises(HottopicError, match="no time zone"):
        init("--keywords", "a", "--timezone", "Mars", "--force")
    assert path.read_text() == "# mine"
    init("--keywords", "a", "--force")
    assert "collections" in tomllib.loads(path.read_text())
