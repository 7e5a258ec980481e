"""Where messages go. A target's URL is a secret, so it is named only by its place and its service."""

import logging
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from hashlib import pbkdf2_hmac

from apprise import Apprise, NotifyFormat
from apprise.attachment.memory import AttachMemory

from hottopic.config.settings import load_settings
from hottopic.delivery.digest import Message
from hottopic.errors import HottopicError

VARIABLE = "HOTTOPIC_NOTIFY"
HASH_ROUNDS = 50_000  # slow, since the hash is stored and a URL can hold a weak password

# Apprise's log is silenced, because it quotes secret URLs and the servers' answers.
logging.getLogger("apprise").addFilter(lambda _: False)


class SendError(HottopicError):
    """A target did not take a message. Unlike a wrong setting, that is worth trying again."""


@dataclass(frozen=True)
class Target:
    place: int
    url: str = field(repr=False)

    def fingerprint(self, collection: str) -> str:
        return pbkdf2_hmac("sha256", self.url.encode(), collection.encode(), HASH_ROUNDS).hex()[:32]

    def send(self, message: Message) -> None:
        if unset := re.search(r"\$\{(\w+)\}", self.url):
            raise HottopicError(f"target {self.place} needs the variable {unset[1]}, which is not set")
        sender = Apprise()
        if not sender.add(self.url):
            raise HottopicError(f"target {self.place} is not a URL that Apprise knows")
        page = None
        if message.page and sender[0].attachment_support:
            name, content = message.page
            page = AttachMemory(content=content.encode(), name=name, mimetype="text/html")
        if not sender.notify(message.body, message.title, body_format=NotifyFormat.TEXT, attach=page):
            raise SendError(f"target {self.place} ({sender[0].service_name}) refused it or did not answer")


def list_targets(collection: str) -> list[Target]:
    """Return the targets in the variable, or else those in the settings, with each ${NAME} filled in."""
    # With the variable set, the settings file is not read, so that an error in it can still be sent.
    written = os.environ.get(VARIABLE, "").split() or [
        url.get_secret_value() for url in load_settings().of_collection(collection).notify
    ]
    urls = (re.sub(r"\$\{(\w+)\}", lambda name: os.environ.get(name[1]) or name[0], url) for url in written)
    return [Target(place, url.strip()) for place, url in enumerate(urls, 1)]


def send_once(
    message: Message, targets: list[Target], claim: Callable[[Target], AbstractContextManager[bool]]
) -> int:
    """Send to each target that can be claimed, and return how many those were. A failure stops no other.

    A claim yields whether the message is still due, and is given up if its block raises.
    """
    sent, failures = 0, []
    for target in targets:
        try:
            with claim(target) as is_due:
                if is_due:
                    target.send(message)
                    sent += 1
        except HottopicError as error:
            failures.append(error)
    if failures:
        kind = SendError if any(isinstance(error, SendError) for error in failures) else HottopicError
        raise kind(f"A message was not delivered: {'; '.join(map(str, failures))}.")
    return sent
