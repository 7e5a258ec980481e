"""The posts that a request to forget names: an author's, or one post."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.platforms.bluesky import NO_HANDLE
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.candidates import Candidates, hashing_to, written_by
from hottopic.store.posts.forgetting.search import Hits, join_hits, narrow, search_posts
from hottopic.store.posts.forgetting.traces import (
    NO_DIGESTS,
    NOTHING,
    Digests,
    IdKind,
    combine,
    digest,
    digest_all,
    find_account,
)


@dataclass(frozen=True)
class Target:
    """What is to be forgotten."""

    is_meant: Callable[[pa.Table], NDArray[np.bool_]]  # a test of traces
    hits: list[Hits]
    names: set[str] = field(default_factory=set)  # an author's, as far as they are known in writing
    name_digests: Digests = field(default_factory=NO_DIGESTS.copy)

    @property
    def unwritten_names(self) -> Digests:
        """The digests of the names that only pruned posts have shown."""
        return np.setdiff1d(self.name_digests, digest_all(self.names))


def join_targets(targets: Sequence[Target]) -> Target:
    """Make one target of several authors or of several posts, so that the posts are searched once for all."""
    hits = join_hits(each for target in targets for each in target.hits)
    if names := {name for target in targets for name in target.names}:
        return _name_target(names, np.concatenate([target.name_digests for target in targets]), hits)
    return Target(lambda traces: np.any([target.is_meant(traces) for target in targets], axis=0), hits)


def find_authors(
    connection: Connection, collections: list[Collection], authors: Sequence[Iterable[str]]
) -> list[Target]:
    """Find each author's posts under the given names, and under the other names that those posts reveal."""
    written = [{normalize("NFC", name).strip().removeprefix("@") for name in names} for names in authors]
    targets = [_name_target(names, digest_all(names), []) for names in written]
    while targets:
        everybody = join_targets(targets)
        candidates = written_by(everybody.names) | hashing_to(everybody.unwritten_names, "author")
        hits = list(search_posts(connection, collections, candidates, everybody.is_meant))
        targets = [_learn_names(each, narrow(hits, each.is_meant)) for each in targets]
        if np.array_equal(join_targets(targets).name_digests, everybody.name_digests):
            # A name that one author revealed may have been searched for as another's.
            return [replace(each, hits=narrow(hits, each.is_meant)) for each in targets]
    return []


def _name_target(written: set[str], digests: Digests, hits: list[Hits]) -> Target:
    return Target(_test_names(digests), hits, written, np.unique(digests))


def _learn_names(target: Target, hits: list[Hits]) -> Target:
    shown = np.concatenate([NO_DIGESTS, *map(_list_names, hits)])
    digests = np.union1d(target.name_digests, np.setdiff1d(shown, [NOTHING, digest(NO_HANDLE)]))
    seen = {name for each in hits for name in _list_written_names(each) if name and digest(name) in digests}
    return _name_target(target.names | seen, digests, hits)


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


def find_posts(
    connection: Connection, collections: list[Collection], wanted: Sequence[str | int]
) -> list[Target]:
    """Find each post by its id or its post_key. An id that several posts have is refused."""
    if not wanted:
        return []
    ids = [each for each in wanted if isinstance(each, str)]
    keys = [each for each in wanted if isinstance(each, int) and each.bit_length() < 64]
    candidates = Candidates(
        "id = any(%(ids)s::text[]) or post_key = any(%(keys)s::bigint[])", {"ids": ids, "keys": keys}
    )
    hits = list(search_posts(connection, collections, candidates, _test_posts(wanted), has_versions=False))
    targets = []
    for id_or_key in wanted:
        own = narrow(hits, is_meant := _test_posts([id_or_key]))
        if (different := len({post for each in own for post in _tell_apart(each.traces).tolist()})) > 1:
            raise HottopicError(
                f"{different} different posts have the id {id_or_key}, so nothing was forgotten. "
                "Find the right post_key in the posts view, and use --key."
            )
        targets.append(Target(is_meant, own))
    return targets


def _test_posts(wanted: Sequence[str | int]) -> Callable[[pa.Table], NDArray[np.bool_]]:
    ids = digest_all(each for each in wanted if isinstance(each, str))
    keys = [each for each in wanted if isinstance(each, int)]

    def is_meant(traces: pa.Table) -> NDArray[np.bool_]:
        has_id = np.isin(traces["id"], ids)
        return has_id | np.isin(traces["post_key"], keys) if "post_key" in traces.column_names else has_id

    return is_meant


def _tell_apart(traces: pa.Table) -> Digests:
    """Return a digest that one post has in every collection, as far as its kind of id allows."""
    ids, kinds, seconds, texts = (traces[name].to_numpy() for name in ("id", "id_kind", "second", "text"))
    return combine(ids, seconds * (kinds != IdKind.PLATFORMS), texts * (kinds == IdKind.SHORT))
