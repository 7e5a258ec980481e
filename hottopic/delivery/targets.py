"""Where messages go. A target's URL is a secret, so it is named only by its place and its service."""

import json
import logging
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import pbkdf2_hmac
from pathlib import Path

from apprise import Apprise, NotifyBase, NotifyFormat, OverflowMode
from apprise.attachment.memory import AttachMemory
from apprise.conversion import convert_between

from hottopic.config.home import find_home, make_home
from hottopic.config.settings import find_settings_file, load_settings
from hottopic.delivery.message import Message
from hottopic.errors import HottopicError
from hottopic.fingerprint import fingerprint
from hottopic.output.atomic_files import write_whole

VARIABLE = "HOTTOPIC_NOTIFY"
TITLE_MARKUP = 12  # characters, for what a service puts around a title that it joins to the body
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
        title = message.title if sender[0].title_maxlen <= 0 else message.title[: sender[0].title_maxlen]
        body = message.fit(partial(fits, sender[0], title))
        if not sender.notify(body, title, body_format=NotifyFormat.TEXT, attach=page):
            raise SendError(f"target {self.place} ({sender[0].service_name}) refused it or did not answer")


def fits(service: NotifyBase, title: str, body: str) -> bool:
    """Whether the body is within the limits that Apprise declares for the service, but does not enforce."""
    if service.overflow_mode == OverflowMode.SPLIT:  # the URL asks for several messages
        return True
    if title and (service.title_maxlen <= 0 or service.overflow_amalgamate_title):
        body = f"{title}{' ' * TITLE_MARKUP}\n{body}"
    # Escaping for Markdown or HTML makes a text longer.
    sent = convert_between(NotifyFormat.TEXT, service.resolve_format(NotifyFormat.TEXT), body)
    size = len(sent.encode()) if service.maxlen_in_bytes else len(sent.encode("utf-16-le")) // 2
    return not (0 < service.body_maxlen < size or 0 < service.body_max_line_count <= body.count("\n"))


def list_targets(collection: str) -> list[Target]:
    """Return the targets in the variable, or else those in the settings, with each ${NAME} filled in."""
    # With the variable set, the settings file is not read, so that an error in it can still be sent.
    return _fill_in(os.environ.get(VARIABLE, "").split() or _read_urls(collection))


def list_notice_targets(collection: str) -> list[Target]:
    """Return the targets or, if the settings file cannot be read, those that it last named."""
    try:
        return list_targets(collection)
    except (HottopicError, OSError):
        record = _find_record(collection)
        return _fill_in(json.loads(record.read_text()) if record.exists() else [])


def remember_targets(collection: str) -> None:
    """Keep the URLs as they are written, in a private file, for the notice that the settings have broken."""
    with suppress(HottopicError, OSError):  # the run itself reports those
        record, urls = _find_record(collection), _read_urls(collection)
        if not urls:
            record.unlink(missing_ok=True)
        elif not record.exists() or json.loads(record.read_text()) != urls:
            (make_home() / record.parent.name).mkdir(0o700, exist_ok=True)
            write_whole(record, json.dumps(urls), is_private=True)


def _find_record(collection: str) -> Path:
    return find_home() / "notice-targets" / fingerprint(find_settings_file(), collection)


def _read_urls(collection: str) -> list[str]:
    return [url.get_secret_value() for url in load_settings().of_collection(collection).notify]


def _fill_in(written: list[str]) -> list[Target]:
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
