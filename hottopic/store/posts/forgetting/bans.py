"""What was forgotten, as digests against which the traces of any post can be held.

The digest of a name is a ban by itself. All other bans combine digests with a `Role`, so that, say, an author
called 7 has nothing to do with the post numbered 7.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import BigInteger, Connection, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts import tables
from hottopic.store.posts.forgetting.credits import find_opening
from hottopic.store.posts.forgetting.traces import (
    NO_DIGESTS,
    NOTHING,
    Digests,
    IdKind,
    combine,
    digest_all,
    flatten_credits,
)

EVERY_COLLECTION = 0  # also those that are made later
DAY_SECONDS = 86_400
ZONE_STEP_SECONDS = 900  # zones differ by whole quarters of an hour, so a time modulo this is the same in all
NEARBY = (-DAY_SECONDS, 0, DAY_SECONDS)  # another zone can move a post to the day before or after


class Role(IntEnum):
    """These numbers are part of stored bans."""

    POST = 1
    REPOSTED = auto()
    QUOTED = auto()
    OPENING = auto()
    TEXT = auto()
    TEXT_ON_ANY_DAY = auto()
    CREDITED = auto()


class _Columns:
    """Traces as NumPy arrays."""

    def __init__(self, traces: pa.Table) -> None:
        self._traces = traces

    def __getattr__(self, name: str) -> np.ndarray:
        return self._traces[name].to_numpy()

    def find_time(self, shift: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Return the second in the quarter hour, which is the same in every zone, and the day in UTC."""
        return self.second % ZONE_STEP_SECONDS, (self.second + shift) // DAY_SECONDS


@dataclass(frozen=True)
class Bans:
    """A sorted set of digests. It never holds NOTHING, so `digests * mask` counts only in the mask."""

    digests: Digests = field(default_factory=NO_DIGESTS.copy)

    def __bool__(self) -> bool:
        return len(self.digests) > 0

    def __or__(self, other: "Bans") -> "Bans":
        return _gather([self.digests, other.digests])

    def find_banned(self, traces: pa.Table) -> NDArray[np.bool_]:
        """Tell which posts are a forgotten post or a forgotten author's, or repost or quote one."""
        post = _Columns(traces)
        role = np.where(post.is_repost, Role.REPOSTED, Role.QUOTED)
        is_banned = self._hold_any(
            *(post.author, post.handle, post.account, post.original_account, post.original_author),
            combine(post.id * (post.id_kind == IdKind.PLATFORMS), Role.POST),
            combine(post.id * (post.id_kind == IdKind.LONG), Role.POST, *post.find_time()),
            combine(post.original, role),
            combine(post.original, role, post.supplier),
            combine(post.original, role, post.opening),
            # The first release banned an id of some length by its bare digest.
            post.id * (post.id_kind != IdKind.SHORT) * post.has_unique_id,
            post.original * post.has_unique_original,
        )
        rows, name, opening = flatten_credits(traces)
        is_credited = self._hold_any(
            name,
            combine(name, Role.CREDITED),
            combine(opening, Role.OPENING, name),
            combine(opening, Role.OPENING),
        )
        is_banned[rows[is_credited]] = True
        return is_banned

    def find_look_alikes(self, traces: pa.Table) -> NDArray[np.bool_]:
        """Tell which posts have a forgotten post's text and author, and its time in some zone."""
        post = _Columns(traces)
        return self._hold_any(
            combine(post.text, Role.TEXT, post.author, post.number, *post.find_time()),
            combine(post.text, Role.TEXT_ON_ANY_DAY, post.author, post.number, post.find_time()[0]),
        )

    def find_among(self, pieces: Sequence[str]) -> NDArray[np.bool_]:
        """Tell which pieces of unparsed text are a forgotten name, or a forgotten post's id or text."""
        whole, openings = digest_all(pieces), digest_all(map(find_opening, pieces))
        return self._hold_any(whole, combine(whole, Role.REPOSTED), combine(openings, Role.OPENING))

    def _hold_any(self, *candidates: Digests) -> NDArray[np.bool_]:
        stacked = np.stack(candidates)
        if not self:
            return np.zeros(stacked.shape[1], bool)
        places = np.searchsorted(self.digests, stacked).clip(max=len(self.digests) - 1)
        return np.asarray((self.digests[places] == stacked).any(axis=0))


def ban_names(names: Digests) -> Bans:
    return _gather([names])


def ban_credited_names(names: Digests) -> Bans:
    """Ban what credits these names. An author of such a name, perhaps on another platform, stays."""
    return _gather([combine(names, Role.CREDITED)])


def ban_credited_openings(openings: Digests) -> Bans:
    """Ban what credits these words to anybody."""
    return _gather([combine(openings, Role.OPENING)])


def ban_originals(traces: pa.Table) -> Bans:
    """Ban posts that were asked to be forgotten, with all that reposts or quotes them."""
    post = _Columns(traces)
    is_nameless = post.author == NOTHING
    # Another export of the same posts may lack the column of authors.
    without_author = post.text * (post.is_distinctive & ~post.is_repost)
    return ban_copies(traces) | _gather(
        [
            *_ban_references(post, Role.QUOTED),
            *(
                combine(post.opening * (name != NOTHING), Role.OPENING, name)
                for name in (post.author, post.handle)
            ),
            combine(post.opening * (is_nameless & post.is_distinctive), Role.OPENING),
            *(combine(without_author, Role.TEXT, NOTHING, 1, *post.find_time(shift)) for shift in NEARBY),
        ]
    )


def ban_copies(traces: pa.Table) -> Bans:
    """Ban posts and their reposts. Quotes of them stay: what a quote repeats is its target's own words."""
    post = _Columns(traces)
    # A corrected --day or order of dates moves a post by any number of days. Without an author, though, the
    # same words at the same second of another day are somebody else's.
    is_known_anywhere = post.is_distinctive & ((post.author != NOTHING) | post.is_date_only)
    times = [post.find_time(shift) for shift in NEARBY]
    return _gather(
        [
            combine(post.id * (post.id_kind == IdKind.PLATFORMS), Role.POST),
            *(combine(post.id * (post.id_kind == IdKind.LONG), Role.POST, *time) for time in times),
            *_ban_references(post, Role.REPOSTED),
            *(combine(post.text, Role.TEXT, post.author, post.number, *time) for time in times),
            combine(
                post.text * is_known_anywhere, Role.TEXT_ON_ANY_DAY, post.author, post.number, times[0][0]
            ),
        ]
    )


def _ban_references(post: _Columns, role: Role) -> list[Digests]:
    """A short id means this post only within its own file, or where the post that names it has its words."""
    is_imported = post.supplier > tables.CRAWLS
    is_unique = (post.id_kind != IdKind.SHORT) | (post.has_unique_id & ~is_imported)
    return [
        combine(post.id * is_unique, role),
        combine(post.id * (~is_unique & is_imported), role, post.supplier),
        combine(post.id * ~is_unique, role, post.opening),
    ]


def _gather(parts: list[Digests]) -> Bans:
    return Bans(np.setdiff1d(np.concatenate(parts), [NOTHING]))


def load_bans(connection: Connection, collection: Collection) -> Bans:
    source = "bans where collection_id = any(%(scopes)s)"
    scopes = [EVERY_COLLECTION, collection.collection_id]
    rows = copy_out(connection, pa.schema([("digest", pa.int64())]), source, scopes=scopes)
    return _gather([rows["digest"].to_numpy()])


def save_bans(connection: Connection, only: Collection | None, bans: Bans) -> None:
    """Keep the banned out of one collection, or out of all."""
    scope = only.collection_id if only else EVERY_COLLECTION
    rows = select(literal(scope), func.unnest(literal(bans.digests.tolist(), ARRAY(BigInteger))))
    connection.execute(
        insert(tables.bans).from_select(["collection_id", "digest"], rows).on_conflict_do_nothing()
    )
