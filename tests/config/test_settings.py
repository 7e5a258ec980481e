from pathlib import Path

import pytest

from hottopic.config.precedence import Remembered
from hottopic.config.settings import Choices, load_settings
from hottopic.errors import HottopicError


def test_flags_beat_the_file_which_beats_what_is_remembered(home):
    Path("hottopic.toml").write_text("[collections.news]\nseed = 2\ntopics = 5\nmuted_words = ['ad']")
    remembered = {"seed": 1, "topics": 1, "parameters": {"m": 1.5}}
    options = (
        load_settings().settle("news", Choices(topics=9), Remembered(method="fcm", tuning=remembered)).options
    )
    assert (options.method, options.topics, options.seed) == ("fcm", 9, 2)
    assert (options.parameters, options.muted_words) == ({"m": 1.5}, ("ad",))


def test_one_methods_tuning_does_not_reach_another(home):
    Path("hottopic.toml").write_text("[collections.news]\ntopics = 5")
    options = (
        load_settings()
        .settle("news", Choices(method="peaks"), Remembered(method="fcm", tuning={"seed": 3}))
        .options
    )
    assert (options.topics, options.seed) == (None, 0)


def test_a_variable_beats_the_file_in_the_home(home, monkeypatch):
    (home / "hottopic.toml").write_text("database_url = 'postgresql://file'")
    assert load_settings().database_url.get_secret_value() == "postgresql://file"
    monkeypatch.setenv("HOTTOPIC_DATABASE_URL", "postgresql://variable")
    assert load_settings().database_url.get_secret_value() == "postgresql://variable"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[collections.a]\ntimzone = 'UTC'", "collections.a.timzone: no such setting"),
        ("[collections.a]\ntimezone = 'Mars/Base'", "'Mars/Base' is no time zone"),
        ("[collections.a]\nnotify = 'mailto://me:hunter2@host'", "collections.a.notify"),
        ("[collections.a]\nreport_at = 7", "a time of day"),
        ("[collections", "line 1|end of document"),
    ],
)
def test_a_bad_file_is_named_with_the_cause_and_no_secret(home, written, message):
    Path("hottopic.toml").write_text(written)
    with pytest.raises(HottopicError, match=message) as raised:
        load_settings()
    assert "hottopic.toml" in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_zone_is_understood_in_any_letter_case():
    assert Choices(timezone="europe/paris").timezone == "Europe/Paris"


def test_a_variable_reaches_a_collection_with_no_command_line(home, monkeypatch):
    Path("hottopic.toml").write_text("[collections.a]\ntimezone = 'UTC'\nreport_at = '7:30'")
    monkeypatch.setenv("HOTTOPIC_TIMEZONE", "asia/tokyo")
    configured = load_settings().of_collection("a")
    assert (load_settings().settle("a", Choices()).timezone, str(configured.report_at)) == (
        "Asia/Tokyo",
        "07:30:00",
    )
