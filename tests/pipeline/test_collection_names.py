import pytest

from hottopic.config.settings import Choices
from hottopic.errors import HottopicError
from hottopic.pipeline.collection_names import find_meant_name
from hottopic.pipeline.collections import open_collection
from tests.made_up import select

KNOWN = ["default", "brand", "news-en", "iran", "week-12", "election 2024"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("defualt", "default"),
        ("defalt", "default"),
        ("defaullt", "default"),
        ("Brand", "brand"),
        ("brnad", "brand"),
        ("news_en", "news-en"),
        ("elction-2024", "election 2024"),
        *[(name, None) for name in ("brands", "brand2", "news-es", "iraq", "week-21", "week-1", "grand")],
    ],
)
def test_a_slip_is_told_from_another_name(typed, meant):
    assert find_meant_name(typed, KNOWN) == meant


def test_a_slip_is_refused_unless_the_settings_name_it_and_a_new_name_is_announced(
    collection, tmp_path, caplog
):
    with pytest.raises(HottopicError, match=r"Did you mean 'default'\?.*\[collections.\"defualt\"\]"):
        open_collection("defualt", Choices())
    assert select("select name from collections") == [("default",)]

    for _ in range(2):
        open_collection("sport", Choices())
    assert caplog.messages == ["Made a new collection, 'sport', beside default."]

    (tmp_path / "hottopic.toml").write_text('[collections."defualt"]')
    assert open_collection("defualt", Choices()).name == "defualt"
