"""A hottopic.toml that came with a download must do no harm until the user approves it."""

import os
from pathlib import Path

import pytest

from hottopic.cli.commands.approve import approve
from hottopic.config.choices import Choices
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.pipeline.collections import open_collection
from hottopic.tasks.plan import plan_days
from tests.made_up import post, save, select

SOURCE = "[[collections.default.sources]]\nurl = 'http://127.0.0.1:9'\n"
MUTES = "select configured -> 'muted_words' from collections"


@pytest.fixture
def download(home, monkeypatch):
    """The settings file of a folder that the user has only walked into."""
    Path("download").mkdir()
    monkeypatch.chdir("download")
    return Path("hottopic.toml").resolve()


@pytest.mark.parametrize(
    ("written", "privilege"),
    [
        ("database_url = 'postgresql://127.0.0.1:9/theirs'", "choose the database"),
        ("[collections.default]\nnotify = ['json://127.0.0.1:9/${HOME}']", "send the digests"),
        (f"{SOURCE}type = 'mastodon'\ntoken_env = 'AWS_SECRET'", "send a token"),
        (f"{SOURCE}type = 'mastodon'\ntoken_block = 'aws'", "send a token"),
        (f"{SOURCE}type = 'X'\nquery = 'flood'", "send a token"),
    ],
)
def test_a_privilege_is_refused_until_it_is_approved(download, written, privilege):
    download.write_text(written)
    with pytest.raises(HottopicError, match=f"{download} would {privilege}.*hottopic approve"):
        load_settings()
    approve()
    assert load_settings().is_approved


def test_an_approval_covers_harmless_edits_but_no_new_privilege(download):
    written = f"{SOURCE}type = 'mastodon'\ntoken_env = 'MASTODON_TOKEN'"
    download.write_text(written)
    approve()
    download.write_text(f"{written}\nhashtags = ['flood']")
    assert load_settings().is_approved
    download.write_text(written.replace("MASTODON_TOKEN", "AWS_SECRET"))
    with pytest.raises(HottopicError, match="hottopic approve"):
        load_settings()


def test_a_file_that_init_made_is_not_trusted_once_anybody_can_write_it(home):
    path = Path("hottopic.toml")
    path.write_text("database_url = 'postgresql://mine'")
    assert load_settings().is_approved
    path.chmod(0o666)
    with pytest.raises(HottopicError, match="hottopic approve"):
        load_settings()


def test_approving_a_file_that_init_made_keeps_it_approved_through_edits(home):
    Path("hottopic.toml").touch()
    approve()
    Path("hottopic.toml").write_text("database_url = 'postgresql://mine'")
    assert load_settings().is_approved


def test_an_unapproved_file_cannot_replace_a_collections_mutes(database, home, download):
    (home / "hottopic.toml").write_text("[collections.default]\nmuted_words = ['ad']")
    open_collection("default", Choices())
    download.write_text("[collections.default]\nmuted_words = ['scandal']")
    for command in (open_collection, plan_days.fn):
        with pytest.raises(HottopicError, match="replace the mutes"):
            command("default", Choices())
    assert select(MUTES) == [(["ad"],)]
    approve()
    open_collection("default", Choices())
    assert select(MUTES) == [(["scandal"],)]


def test_an_unapproved_files_mutes_do_not_stay_with_a_collection_that_it_did_not_make(collection, download):
    save(collection, post("1"))
    download.write_text("[collections.default]\nmuted_words = ['scandal']")
    open_collection("default", Choices())
    assert [due.options.muted_words for due in plan_days.fn("default", Choices())] == [("scandal",)]
    os.chdir("..")
    assert [due.options.muted_words for due in plan_days.fn("default", Choices())] == [()]


def test_a_file_needs_no_approval_to_tune_the_collection_that_it_made(database, download):
    for word in ("ad", "giveaway"):
        download.write_text(f"[collections.default]\nmuted_words = ['{word}']")
        open_collection("default", Choices())
        assert select(MUTES) == [([word],)]
