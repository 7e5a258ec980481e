import logging
import traceback
from datetime import UTC, datetime
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from hottopic.errors import HottopicError
from hottopic.sources.client import api as api_module
from hottopic.sources.client import retries
from hottopic.sources.client.api import Api
from tests.sources.fakes import DROP, TOKEN, FakeMastodon, iso, make_posts

PUBLIC = "/api/v1/timelines/public"
RESET = 1_741_608_000  # in Unix time


def ask(server, **options):
    with Api(server.url, TOKEN, "Check the token.", **options) as api:
        return api.get(PUBLIC, {}, list)


def test_passing_faults_are_retried_with_growing_waits(fake, waits):
    server = fake(FakeMastodon, make_posts(1))
    server.faults = [(503, b"<html>"), DROP, (200, b'[{"id": "1'), (500, {"error": "oops"})]
    assert len(ask(server)) == 1
    assert waits == [0.001, 0.002, 0.004, 0.008]


def test_retries_end(fake):
    server = fake(FakeMastodon)
    server.faults = [(502, b"")] * 10
    with pytest.raises(HottopicError, match="answered 502: Bad Gateway"):
        ask(server)
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    "headers",
    [
        {"x-rate-limit-reset": RESET},
        {"X-RateLimit-Reset": iso(datetime.fromtimestamp(RESET, UTC))},
        {"RateLimit-Reset": RESET},
        {"Retry-After": 300},
        {"Retry-After": formatdate(RESET, usegmt=True)},
    ],
)
def test_a_rate_limit_is_waited_out(fake, waits, monkeypatch, headers):
    monkeypatch.setattr(retries, "time", SimpleNamespace(time=lambda: RESET - 300))
    server = fake(FakeMastodon)
    server.faults = [(429, {"error": "Too many requests"}, headers)]
    ask(server)
    assert waits == [300 + retries.FIRST_DELAY_SECONDS]


def test_a_far_off_reset_is_not_waited_for(fake, waits):
    server = fake(FakeMastodon)
    server.faults = [(429, {}, {"Retry-After": 7200})]
    with pytest.raises(HottopicError, match="resets in 120 minutes"):
        ask(server)
    assert not waits


@pytest.mark.parametrize("token_parameter", [None, "access_token"])
def test_a_refused_token_fails_at_once_and_is_never_shown(fake, caplog, token_parameter):
    caplog.set_level(logging.DEBUG)
    server = fake(FakeMastodon)
    server.faults = [DROP, (401, {"error": f"no {TOKEN}\nin made-up%2FToken%253D42"})]
    with pytest.raises(HottopicError, match=r"401: no \[token\] in \[token\]\. Check the token") as raised:
        ask(server, token_parameter=token_parameter)
    assert len(server.requests) == 2
    assert "Token%" not in caplog.text + "".join(traceback.format_exception(raised.value))


def test_a_redirect_takes_no_token_elsewhere(fake):
    server, other = fake(FakeMastodon), fake(FakeMastodon)
    server.faults = [(302, b"", {"Location": f"{other.url}{PUBLIC}?access_token={TOKEN}"})]
    with pytest.raises(HottopicError, match=f"redirects to {other.url}{PUBLIC}. If"):
        ask(server)
    assert not other.requests


def test_a_huge_answer_is_refused(fake, monkeypatch):
    monkeypatch.setattr(api_module, "LARGEST_ANSWER_BYTES", 1000)
    with pytest.raises(HottopicError, match="sent more than"):
        ask(fake(FakeMastodon, make_posts(20)))


def test_json_is_posted_with_the_token(fake):
    server = fake(FakeMastodon)
    server.faults = [(200, {"answer": 2})]
    with Api(server.url, TOKEN) as api:
        assert api.post_once("/ask", {"question": "é"}, dict) == {"answer": 2}
    assert server.bodies == [{"question": "é"}]
    assert server.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"
