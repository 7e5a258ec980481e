"""The posts that a request to forget names: an author's, or one post."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.search import Candidates, Hits, hashing_to, naming, search_posts
from hottopic.store.posts.forgetting.traces import (
    NOTHING,
    Digests,
    IdKind,
    combine,
    digest,
    digest_all,
    find_account,
)

NO_HANDLE = "handle.invalid"  # what Bluesky calls every account whose handle has lapsed


@dataclass(frozen=True)
class Target:
    """What is to be forgotten."""

    is_meant: Callable[[pa.Table], NDArray[np.bool_]]  # a test of traces
    hits: list[Hits]
    names: set[str] = field(default_factory=set)  # an author's, as far as they are known in writing
    name_digests: Digests = field(default_factory=lambda: np.zeros(0, np.int64))


def find_author(connection: Connection, collections: list[Collection], names: Iterable[str]) -> Target:
    """Find an author's posts under these names, and under the other names that those posts reveal."""
    written = {normalize("NFC", name).strip().removeprefix("@") for name in names}
    digests = np.unique(digest_all(written))
    while True:
        is_theirs = _test_names(digests)
        candidates = naming(written) | hashing_to(digests, "author")
        hits = list(search_posts(connection, collections, candidates, is_theirs))
        revealed = np.setdiff1d(
            np.concatenate([digests, *map(_list_names, hits)]), [NOTHING, digest(NO_HANDLE)]
        )
        seen = {name for each in hits for name in _list_written_names(each)}
        written |= {name for name in seen if digest(name) in revealed}
        if np.isin(revealed, digests).all():
            return Target(is_theirs, hits, written, digests)
        digests = np.union1d(digests, revealed)


def _test_names(digests: Digests) -> Callable[[pa.Table], NDArray[np.bool_]]:
    return lambda traces: np.any(
        [np.isin(traces[name], digests) for name in ("author", "handle", "account")], axis=0
    )


def _list_names(hits: Hits) -> Digests:
    # Outside the platforms that have handles, the name to show may be one that many people share.
    has_own_handle = hits.traces["account"].to_numpy() != NOTHING
    handles = hits.traces["handle"].to_numpy()[has_own_handle]
    return np.concatenate([hits.traces["author"].to_numpy(), hits.traces["account"].to_numpy(), handles])


def _list_written_names(hits: Hits) -> set[str]:
    return {
        *hits.list_values("author"),
        *hits.list_values("handle"),
        *map(find_account, hits.list_values("id")),
    }


def find_post(connection: Connection, collections: list[Collection], id_or_key: str | int) -> Target:
    """Find a post by its id or its post_key. An id that several posts have is refused."""
    column, traced = ("post_key", id_or_key) if isinstance(id_or_key, int) else ("id", digest(id_or_key))

    def is_meant(traces: pa.Table) -> NDArray[np.bool_]:
        return (
            traces[column].to_numpy() == traced
            if column in traces.column_names
            else np.zeros(len(traces), bool)
        )

    candidates = Candidates(f"{column} = %(wanted)s", {"wanted": id_or_key})
    hits = list(search_posts(connection, collections, candidates, is_meant, has_versions=False))
    if (different := len({post for each in hits for post in _tell_apart(each.traces).tolist()})) > 1:
        raise HottopicError(
            f"{different} different posts have the id {id_or_key}, so nothing was forgotten. "
            "Find the right post_key in the posts view, and use --key."
        )
    return Target(is_meant, hits)


def _tell_apart(traces: pa.Table) -> Digests:
    """Return a digest that one post has in every collection, as far as its kind of id allows."""
    ids, kinds, seconds, texts = (traces[name].to_numpy() for name in ("id", "id_kind", "second", "text"))
    return combine(ids, seconds * (kinds != IdKind.PLATFORMS), texts * (kinds == IdKind.SHORT))
