"""Messages as the services' own Apprise plugins would post them. Nothing is sent."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hottopic.delivery.message import Message, defuse, defuse_mentions
from hottopic.delivery.targets import Target

DISCORD = f"discord://{'1' * 18}/{'a' * 64}"
TEAMS = "workflows://127.0.0.1:443/made-up/signature"
TOPICS = [f"{n}. Topic {n} (new!)\n    “{'A made-up line. ' * 12}”\n    End of {n}" for n in range(1, 11)]
DIGEST = Message("Hot topics, default: Monday 10 March 2025", ["900 posts.", *TOPICS], "See the report.")


@pytest.fixture
def posted(monkeypatch):
    bodies = []

    def keep(*_, data, **__):
        bodies.append(json.loads(data))
        return SimpleNamespace(status_code=200, content=b"", text="", headers={})

    monkeypatch.setattr("requests.Session.request", keep)
    return bodies


@pytest.mark.parametrize(
    ("url", "limit", "find_text"),
    [
        (DISCORD, 2000, lambda body: body["content"]),
        (TEAMS, 1000, lambda body: body["attachments"][0]["content"]["body"][-1]["text"]),
    ],
    ids=["discord", "teams"],
)
def test_a_digest_keeps_as_many_whole_topics_as_fit(posted, url, limit, find_text):
    Target(1, url).send(DIGEST)
    [text] = map(find_text, posted)
    assert limit - 300 < len(text) <= limit
    assert text.count("Topic") == text.count("End of") > 1
    assert text.replace("\\", "").endswith("… See the report.")


def test_a_target_that_asks_for_several_messages_gets_everything(posted):
    Target(1, f"{DISCORD}?overflow=split").send(DIGEST)
    assert "End of 10" in posted[-1]["content"]


def test_with_no_room_for_a_whole_topic_the_names_are_sent():
    body = DIGEST.fit(lambda body: len(body) <= 70)
    assert body == "900 posts.\n1. Topic 1 (new!)\n2. Topic 2 (new!)\n… See the report."


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab 字\n", max_size=200), min_size=1, max_size=8), st.integers(1, 500))
def test_any_message_fits_and_one_that_fits_is_whole(paragraphs, limit):
    message = Message("title", paragraphs, "more")
    body = message.fit(lambda body: len(body) <= limit)
    assert len(body) <= limit
    assert len(message.body) > limit or body == message.body


def test_names_can_be_copied_and_nothing_pings():
    assert defuse("jane_doe _loud_ a__b @here") == "jane_doe ＿loud＿ a＿＿b ＠here"
    names = "_jan_04[1].csv, ~/in*box/me@work.csv, MASTODON_TOKEN"
    assert defuse_mentions(names) == names
    assert defuse_mentions("<!channel> @all x@everyone [a](b)") == "‹!channel› ＠all x＠everyone [a］(b)"
