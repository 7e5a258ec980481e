import base64
import email
import email.policy
import json
import logging
import re
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.custom_json import NotifyJSON
from apprise.plugins.slack import NotifySlack

from hottopic.errors import HottopicError
from hottopic.services.service import find_free_port
from hottopic.store.collections import Collection
from hottopic.tasks.deliver import send_digest, send_failure_notice
from hottopic.tasks.weekly import send_weekly_digest
from tests.made_up import MONDAY, select
from tests.ranked import BRIDGE, COMET, OTTERS, link, rank_day
from tests.stored_topics import add_side, change_topic

SECRET = "s3cretpath"


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_refused = self.path.endswith("flaky") and bool(self.server.refusals) and self.server.refusals.pop()
        if not is_refused:
            self.server.received.append((self.path.rpartition("/")[2], sent))
        self.send_response(500 if is_refused else 200)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass


@pytest.fixture
def hook(monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Hook)
    server.received, server.refusals = [], []
    server.url = f"json://127.0.0.1:{server.server_port}/{SECRET}"
    monkeypatch.setenv("HOTTOPIC_NOTIFY", f"{server.url}/flaky {server.url}/sound")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def monday(collection, monkeypatch):
    monkeypatch.setattr(Collection, "today", lambda _: MONDAY + timedelta(1))
    rank_day(collection, 0, {OTTERS: 5, BRIDGE: 3})
    link(collection)
    change_topic(0, 1, name="Otter pups")
    return collection


def test_a_failed_target_is_tried_again_and_no_other_gets_two(monday, hook, prefect_server, caplog):
    caplog.set_level(logging.INFO)
    hook.refusals.append(True)
    send_digest.with_options(retry_delay_seconds=[0])("default")
    assert send_digest.fn("default").name == "Cached"
    assert [name for name, _ in hook.received] == ["sound", "flaky"]

    sent = hook.received[0][1]
    assert sent["title"] == "Hot topics, default: Monday 10 March 2025"
    assert re.search(f"1. Otter pups\n    “{OTTERS}” — a\\d\n    5 authors", sent["message"])
    assert BRIDGE in base64.b64decode(sent["attachments"][0]["base64"]).decode()
    assert "target 1 (JSON) refused" in caplog.text
    assert SECRET not in caplog.text + str(select("select * from digests"))


def test_an_email_carries_the_page(monday, monkeypatch):
    letters = []

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    server = Controller(Mailbox(), "127.0.0.1", find_free_port(0))
    url = "mailto://127.0.0.1:${SMTP_PORT}?from=news@example.test&to=desk@example.test"
    Path("hottopic.toml").write_text(f'[collections.default]\nnotify = ["{url}"]')
    with pytest.raises(HottopicError, match="needs the variable SMTP_PORT"):
        send_digest.fn("default")
    monkeypatch.setenv("SMTP_PORT", str(server.port))
    server.start()
    try:
        send_digest.fn("default")
    finally:
        server.stop()
    [letter] = letters
    [page] = letter.iter_attachments()
    assert OTTERS in letter.get_body().get_content()
    assert page.get_filename() == "hottopic-2025-03-10.html"
    assert "Topic by topic" in page.get_payload(decode=True).decode()


def test_a_post_pings_nobody_in_slack(monday, hook, monkeypatch):
    rank_day(monday, 0, {"Otters tell <!channel> and @everyone of *free* `fish` [here](there)": 5})
    change_topic(0, 1, name="<!here> @everyone")
    add_side(0, 1, "*@channel*", 2)
    monkeypatch.setattr(NotifySlack, "webhook_url", hook.url.replace("json", "http"))
    monkeypatch.setenv("HOTTOPIC_NOTIFY", "slack://T1/B2/C3")
    send_digest.fn("default")
    [(_, sent)] = hook.received
    text = sent["attachments"][0]["text"]
    assert "everyone" in text
    assert not set("<@*`[&") & set(text)


def test_a_missing_day_says_so_and_a_bad_url_stops_no_other(collection, hook, monkeypatch, caplog):
    monkeypatch.setenv("HOTTOPIC_NOTIFY", f"nosuch://{SECRET} {hook.url}")
    with pytest.raises(HottopicError, match="target 1 is not a URL") as raised:
        send_digest.fn("default")
    assert SECRET not in str(raised.value) + caplog.text
    assert "no ranking for this day" in hook.received[0][1]["message"]


def test_a_failure_notice_needs_no_database_and_is_sent_once_a_day(home, hook, monkeypatch):
    monkeypatch.setenv("HOTTOPIC_NOTIFY", hook.url)
    for message in ("disk full", "disk full", "bad token", "disk full"):
        send_failure_notice.fn("default", message)
    monkeypatch.setattr("hottopic.delivery.notice.NOTICE_PAUSE_SECONDS", -5)
    send_failure_notice.fn("default", "disk full")
    assert [sent["message"] for _, sent in hook.received] == ["disk full", "bad token", "disk full"]
    assert not (home / "postgres").exists()


def test_the_weekly_digest_goes_once_to_a_collection_that_opts_in(monday, hook, monkeypatch):
    monkeypatch.setenv("HOTTOPIC_NOTIFY", hook.url)
    monkeypatch.setattr(Collection, "today", lambda _: MONDAY + timedelta(7))
    change_topic(0, 2, name="@everyone")
    send_weekly_digest.fn("default")
    assert hook.received == []
    Path("hottopic.toml").write_text("[collections.default]\nweekly_digest = true")
    for send in (send_digest, send_weekly_digest, send_weekly_digest):
        send.fn("default")
    _, (_, sent) = hook.received
    assert sent["title"] == "The week's stories, default: 10 to 16 March 2025"
    assert "1. Otter pups" in sent["message"] and "@" not in sent["message"]
    assert "The leading stories" in base64.b64decode(sent["attachments"][0]["base64"]).decode()


def test_both_digests_keep_whole_topics_within_the_limit_of_the_target(monday, hook, monkeypatch):
    rank_day(monday, 0, {OTTERS: 5, BRIDGE: 4, COMET: 3})
    link(monday)
    Path("hottopic.toml").write_text("[collections.default]\nweekly_digest = true")
    for send, today in ((send_digest, 1), (send_weekly_digest, 7)):
        monkeypatch.setattr(Collection, "today", lambda _, today=today: MONDAY + timedelta(today))
        monkeypatch.setenv("HOTTOPIC_NOTIFY", f"{hook.url}/roomy")
        send.fn("default")
        whole = hook.received[-1][1]["message"]
        with monkeypatch.context() as patch:
            patch.setenv("HOTTOPIC_NOTIFY", f"{hook.url}/tight")
            patch.setattr(NotifyJSON, "body_maxlen", len(whole) - 1)
            send.fn("default")
        *kept, last = hook.received[-1][1]["message"].split("\n\n")
        assert (kept, last) == (whole.split("\n\n")[:-1], "… The report has the rest.")
