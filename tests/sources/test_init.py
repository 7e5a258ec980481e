import re
import tomllib
from pathlib import Path

import pytest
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
    assert list(read_sources()) == ["mastodon", "bluesky", "x", "weibo", "folder"]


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
