import time
from datetime import timedelta

import pytest

from hottopic.sources.client import retries
from tests.sources.fakes import TOKEN, now


@pytest.fixture(autouse=True)
def away_from_midnight():
    """The sources read the real clock and the made-up posts are yesterday's, so no test may span two days."""
    while now().date() < (now() + timedelta(minutes=1)).date():
        time.sleep(1)


@pytest.fixture
def fake(monkeypatch):
    """Starts a fake platform, whose token is in the usual variables. Back-off is shortened."""
    for name in ("HOTTOPIC_X_TOKEN", "HOTTOPIC_WEIBO_TOKEN"):
        monkeypatch.setenv(name, TOKEN)
    monkeypatch.setattr(retries, "FIRST_DELAY_SECONDS", 0.001)
    started = []

    def start(kind, posts=()):
        started.append(kind(posts))
        return started[-1]

    yield start
    for platform in started:
        platform.close()


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each wait between attempts, none of which is really waited."""
    seconds, retrying = [], retries.Retrying
    monkeypatch.setattr(retries, "Retrying", lambda **policy: retrying(sleep=seconds.append, **policy))
    return seconds
