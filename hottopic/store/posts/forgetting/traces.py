"""A post's traces: hashes by which it, its author and what it repeats can be recognised without its words."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from hashlib import sha256

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.string_columns import map_distinct
from hottopic.posts import BY_CONTENT, identify_posts
from hottopic.store.posts.forgetting.credits import MAY_CREDIT, find_opening, list_credits
from hottopic.store.posts.tables import UNRECORDED

Digests = NDArray[np.int64]

NOTHING = 0  # the digest of a null
NO_DIGESTS: Digests = np.zeros(0, np.int64)
SHORTEST_UNIQUE_ID = 9  # a shorter one may be a row number, which another file's reposts could mean
DISTINCTIVE_CHARACTERS = 20  # a shorter opening, such as "goodmorning", is anybody's
ACCOUNT_IN_ID = re.compile(r"at://(did:[^/]+)/|https?://([^/]+)/(?:users/|@)([^/@]+)/")
# An author that is not written as a credit would write it: a number, a hash, a full name or an address.
OTHER_THAN_SCREEN_NAME = r"^(\d+|[0-9a-f-]{8,})$|.[ :@]"


class IdKind(IntEnum):
    """What else is needed to know a post by its id; see `importing.fields.identity`."""

    SHORT = 0  # perhaps a row number, so the post's time and text
    LONG = 1  # the post's time
    PLATFORMS = 2  # nothing, since it is the platform's own


def digest(text: str) -> int:
    """Hash a name, an id or a text. Case and a leading @ make no difference."""
    hashed = sha256(text.removeprefix("@").lower().encode(errors="replace")).digest()
    return int.from_bytes(hashed[:8], signed=True) if text else NOTHING


def digest_in_sql(column: str) -> str:
    """Return SQL for the same hash. It may differ for capitals outside ASCII, which depend on the locale."""
    hashed = f"sha256(convert_to(lower(ltrim({column}, '@')), 'utf8'))"
    return f"('x' || encode(substr({hashed}, 1, 8), 'hex'))::bit(64)::bigint"


def digest_all(texts: Iterable[str]) -> Digests:
    return np.fromiter(map(digest, texts), np.int64)


def combine(first: Digests, *others: NDArray[np.integer] | int) -> Digests:
    """Hash digests together with further digests or numbers. Where the first is NOTHING, so is the result."""
    mixed = first.astype(np.uint64)
    for other in others:
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
        mixed += np.asarray(other, np.int64).astype(np.uint64)
    return np.where(first == NOTHING, NOTHING, mixed.astype(np.int64))


def find_account(post_id: str) -> str:
    """Return the account that the id of a Bluesky or Mastodon post names, or an empty string."""
    match = ACCOUNT_IN_ID.match(post_id)
    return (match[1] or f"{match[3]}@{match[2]}") if match else ""


def trace_posts(posts: pa.Table, can_ban: bool = True) -> pa.Table:
    """Return a row of traces for each post. A name, id or text that is missing has the digest NOTHING.

    Without `can_ban` the traces can only be held against bans, and take half the time.
    """
    texts, namespaces = posts["text"].fill_null(""), posts["namespace"]
    distinct = texts.combine_chunks().dictionary_encode()
    of_text = distinct.indices.to_numpy()

    is_short = pc.match_substring_regex(namespaces, rf"^({BY_CONTENT}|[0-9a-f]{{16}}$)").to_numpy()
    is_long = pc.match_substring_regex(namespaces, r"^-?\d+$").to_numpy()
    # Without authors, only its number tells a post from other people's posts of the same text and time.
    numbers = pc.extract_regex(identify_posts(posts)["id"], r"^[0-9a-f]{16}-(?P<n>\d+)$").flatten()[0]
    is_numbered = is_short & posts["author"].is_null().to_numpy()
    numbers = numbers.cast(pa.int64()).fill_null(1).to_numpy() * is_numbered

    is_retweet = pc.starts_with(posts["repost_of"], "@").fill_null(False)
    references = pc.coalesce(pc.if_else(is_retweet, None, posts["repost_of"]), posts["quote_of"])
    opened = texts if can_ban else pc.if_else(references.is_valid(), texts, "")
    openings = map_distinct(opened.combine_chunks(), find_opening, pa.string())
    suppliers = posts["supplier"] if "supplier" in posts.column_names else pa.nulls(len(posts), pa.int64())
    id_kinds = np.select([is_short, is_long], [IdKind.SHORT, IdKind.LONG], IdKind.PLATFORMS)
    columns = {
        "author": _digest_column(posts["author"]),
        "handle": _digest_column(posts["handle"]),
        "account": _digest_accounts(posts["id"]),
        "has_other_name": pc.and_(
            pc.match_substring_regex(posts["author"], OTHER_THAN_SCREEN_NAME).fill_null(False),
            posts["handle"].is_null(),
        ),
        "id": _digest_column(posts["id"]),
        "id_kind": id_kinds.astype(np.int8),
        "has_unique_id": _is_unique(posts["id"]),
        "supplier": suppliers.fill_null(UNRECORDED),
        "second": posts["created_at"].cast(pa.int64()).fill_null(0).to_numpy() // 1_000_000,
        "is_date_only": posts["is_date_only"].fill_null(False),
        "text": digest_all(distinct.dictionary.to_pylist())[of_text],
        "number": np.maximum(numbers, 1).astype(np.int32),
        "opening": _digest_column(pa.chunked_array([openings])),
        "is_distinctive": pc.greater_equal(pc.utf8_length(openings), DISTINCTIVE_CHARACTERS),
        # The post that this one reposts or quotes, and whose it is.
        "is_repost": posts["repost_of"].is_valid(),
        "original": _digest_column(references),
        "has_unique_original": _is_unique(references),
        "original_account": np.where(
            is_retweet.to_numpy(), _digest_column(posts["repost_of"]), _digest_accounts(references)
        ),
        "original_author": _digest_column(posts["original_author"]),
        **{name: lists.take(of_text) for name, lists in _trace_credits(distinct.dictionary).items()},
    }
    return pa.table(columns)


def flatten_credits(traces: pa.Table) -> tuple[NDArray[np.int64], Digests, Digests]:
    """Return for each credit its post's row, the credited name, and the opening of the credited words."""
    names, openings = (traces[name].combine_chunks() for name in ("credited_names", "credited_openings"))
    return pc.list_parent_indices(names).to_numpy(), names.flatten().to_numpy(), openings.flatten().to_numpy()


def _digest_column(column: pa.ChunkedArray, prepare: Callable[[str], str] = str) -> Digests:
    distinct = column.fill_null("").combine_chunks().dictionary_encode()
    return digest_all(map(prepare, distinct.dictionary.to_pylist()))[distinct.indices.to_numpy()]


def _digest_accounts(ids: pa.ChunkedArray) -> Digests:
    return _digest_column(pc.if_else(pc.match_substring(ids, "://"), ids, None), find_account)


def _is_unique(ids: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.greater_equal(pc.binary_length(ids), SHORTEST_UNIQUE_ID).fill_null(False)


def _trace_credits(texts: pa.Array) -> dict[str, pa.ListArray]:
    """Return for each text the names that it credits, and the openings of the words credited to them."""
    candidates = np.flatnonzero(pc.match_substring_regex(texts, MAY_CREDIT).to_numpy(False))
    found = [list(list_credits(text)) for text in texts.take(candidates).to_pylist()]
    counts = np.zeros(len(texts) + 1, np.int32)
    counts[candidates + 1] = list(map(len, found))
    offsets = counts.cumsum(dtype=np.int32)
    return {
        name: pa.ListArray.from_arrays(offsets, digest_all(credit[part] for each in found for credit in each))
        for part, name in enumerate(("credited_names", "credited_openings"))
    }
