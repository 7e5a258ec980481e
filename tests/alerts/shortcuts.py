"""Shortcuts for the tests of stored alerts."""

from datetime import timedelta

from hottopic.alerts.stored import raise_alerts
from hottopic.config.settings import load_settings
from hottopic.store.database import transaction
from tests.alerts.stream import burst
from tests.made_up import NOON

HOUR = timedelta(hours=1)
FIRE = burst(NOON, 20)


def check(collection, now=NOON + HOUR / 2):
    with transaction() as connection:
        return raise_alerts(connection, collection, load_settings(), now)
