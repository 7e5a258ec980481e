"""Asking a server over HTTP, with its token kept to that host and out of every message."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar
from urllib.parse import quote, unquote

import httpx
import orjson

from hottopic import __version__
from hottopic.errors import HottopicError
from hottopic.sources.client.retries import TIMEOUT_SECONDS, TransientError, raise_if_transient, retry

USER_AGENT = f"hottopic/{__version__}"
LARGEST_ANSWER_BYTES = 20 << 20
LONGEST_ANSWER_SECONDS = 120
MESSAGE_FIELDS = ("detail", "message", "error", "title")

Body = TypeVar("Body")

# httpx logs each address that it requests, and Weibo's token or a private feed's key is part of that.
logging.getLogger("httpx").addFilter(lambda record: not record.getMessage().startswith("HTTP Request"))


class LostAnswerError(TransientError):
    """The request was sent, so the platform may have served it."""


class NotFoundError(HottopicError):
    pass


@dataclass(frozen=True)
class Answer:
    status: int
    body: Any  # None if it is not JSON
    summary: str  # one line that is safe to show


class Api:
    """A client for one server.

    Parameters
    ----------
    token
        Sent as a bearer token, or in the query as `token_parameter` if that is given.
    token_advice
        Added to the message when the server refuses access.
    check
        Sees each answer first, to raise the errors that are peculiar to the platform.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        token_advice: str = "",
        *,
        token_parameter: str | None = None,
        check: Callable[[Answer], None] = lambda answer: None,
    ) -> None:
        self.url, self.token, self.token_advice, self.check = httpx.URL(url), token, token_advice, check
        # Redirects are not followed, and pages are asked for by id, never by a link that the server gave.
        self.client = httpx.Client(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT_SECONDS)
        if token and token_parameter:
            self.client.params = httpx.QueryParams({token_parameter: token})
        elif token:
            self.client.headers["Authorization"] = f"Bearer {token}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.client.close()

    def get(self, path: str, parameters: dict[str, Any], shape: type[Body]) -> Body:
        return retry(lambda: self.get_once(path, parameters, shape))

    def get_once(self, path: str, parameters: dict[str, Any], shape: type[Body]) -> Body:
        return self.ask_for_json(path, shape, params=parameters)

    def post_once(self, path: str, body: dict[str, Any], shape: type[Body]) -> Body:
        """Send JSON. The server may think for as long as a whole answer may take."""
        timeout = httpx.Timeout(TIMEOUT_SECONDS, read=LONGEST_ANSWER_SECONDS)
        return self.ask_for_json(path, shape, method="POST", json=body, timeout=timeout)

    def ask_for_json(self, path: str, shape: type[Body], **request: Any) -> Body:
        url = self.url.copy_with(path=self.url.path.rstrip("/").removesuffix(path) + path, query=None)
        response, content = self.download(url, **request)
        try:
            body = orjson.loads(content)
        except orjson.JSONDecodeError:
            body = None
        self.raise_if_failed(response, body)
        if not isinstance(body, shape):
            raise LostAnswerError(self.tell("did not answer as its API should"))
        return body

    def download(self, url: httpx.URL, method: str = "GET", **request: Any) -> tuple[httpx.Response, bytes]:
        """Ask once, and return the answer with its content. `request` is passed on to httpx."""
        content, deadline = bytearray(), time.monotonic() + LONGEST_ANSWER_SECONDS
        try:
            with self.client.stream(method, url, **request) as response:
                for piece in response.iter_bytes():
                    content += piece
                    if len(content) > LARGEST_ANSWER_BYTES:
                        raise HottopicError(
                            self.tell(f"sent more than {LARGEST_ANSWER_BYTES >> 20} MB at once")
                        )
                    if time.monotonic() > deadline:
                        raise HottopicError(self.tell(f"took over {LONGEST_ANSWER_SECONDS} s to answer"))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise TransientError(self.tell(f"cannot be reached: {error}")) from None
        except httpx.RequestError as error:
            raise LostAnswerError(self.tell(f"broke off: {error}")) from None
        return response, bytes(content)

    def raise_if_failed(self, response: httpx.Response, body: Any = None) -> None:
        status = response.status_code
        # A complaint about a request's body can quote the posts in it, and `forget` cannot reach a log.
        may_quote_posts = response.request.method == "POST" and status not in (401, 403, 404, 429)
        message = None if may_quote_posts else find_message(body)
        summary = self.tell(f"answered {status}: {message or response.reason_phrase}")
        self.check(Answer(status, body, summary))
        raise_if_transient(status, response.headers, summary)
        if response.is_redirect:
            target = response.headers.get("location", "").partition("?")[0]
            raise HottopicError(
                f"{self.tell(f'redirects to {target}')} If you trust that host, set url to it."
            )
        if status in (401, 403):
            raise HottopicError(f"{summary} {self.token_advice}".strip())
        if status == 404:
            raise NotFoundError(f"{summary} Check the url in the settings.")
        if not response.is_success:
            raise HottopicError(summary)

    def tell(self, event: str) -> str:
        """Return a sentence about the server, on one line and without the token, which servers can echo."""
        if self.token:
            for spelling in (quote(self.token, safe=""), self.token, unquote(self.token)):
                event = event.replace(spelling, "[token]")
        line = "".join(filter(str.isprintable, " ".join(event.split())[:300]))
        return f"{self.url.netloc.decode()} {line.rstrip('.')}."


def find_message(body: Any) -> str | None:
    match body:
        case {"errors": [dict(first), *_]}:
            return find_message(first)
        case dict():
            return next((str(body[name]) for name in MESSAGE_FIELDS if name in body), None)
    return None
