"""The notice that a scheduled run has failed, which a target gets at most once a day."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hottopic.config.home import make_home
from hottopic.delivery.message import Message, defuse_mentions

NOTICE_PAUSE_SECONDS = 24 * 3600


def compose_failure_notice(collection: str, causes: str) -> Message:
    """`causes` are joined by bars, as in a run's message."""
    paragraphs = [defuse_mentions(cause) or "No cause is known." for cause in causes.split(" | ")]
    return Message(f"hottopic, {collection}: a scheduled run failed", paragraphs, "More: hottopic status")


@contextmanager
def claim_failure_notice(key: str) -> Iterator[bool]:
    """Like `claim_digest`, but kept in a file, since the failure may be that of the database."""
    with (make_home() / "alerts-sent").open("a+") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        log.seek(0)
        since = time.time() - NOTICE_PAUSE_SECONDS
        recent = [line for line in log if int(line.split()[0]) > since]
        is_due = not any(key in line for line in recent)
        yield is_due
        if is_due:
            log.truncate(0)
            log.writelines([*recent, f"{time.time():.0f} {key}\n"])
