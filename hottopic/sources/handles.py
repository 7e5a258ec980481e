"""Asking Bluesky which account has a handle. Jetstream's posts name only the account's DID."""

import re
from contextlib import suppress

from hottopic.errors import HottopicError
from hottopic.sources import build_source, list_sources
from hottopic.sources.bluesky import Bluesky
from hottopic.sources.client.api import Answer, Api

HANDLE = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]*", re.IGNORECASE)  # a domain name


class UnknownHandleError(HottopicError):
    pass


def list_lookup_urls(collections: list[str]) -> list[str]:
    """Return the servers that the collections' Bluesky sources ask for counts."""
    written = [source for name in collections for source in list_sources(name).values()]
    sources = [build_source(source) for source in written if source["type"] == "bluesky"]
    return list(
        {source.lookup_url: None for source in sources if isinstance(source, Bluesky) and source.lookup_url}
    )


def resolve_handle(url: str, handle: str) -> str | None:
    """Return the DID of the account, or None if the server knows no such handle."""
    with Api(url, check=_raise_if_unknown) as api, suppress(UnknownHandleError):
        did = api.get("/xrpc/com.atproto.identity.resolveHandle", {"handle": handle.lower()}, dict).get("did")
        return did if isinstance(did, str) and did.startswith("did:") else None
    return None


def _raise_if_unknown(answer: Answer) -> None:
    if answer.status == 400:
        raise UnknownHandleError(answer.summary)
