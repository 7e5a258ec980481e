"""Retweets that credit somebody under a name which their own posts do not show.

X's API and many datasets give a number for the author, while a retweet's text says "RT @name".
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.bans import Bans, ban_credited_names, ban_credited_openings
from hottopic.store.posts.forgetting.candidates import (
    NO_POSTS,
    Candidates,
    crediting,
    crediting_anybody,
    repeating,
)
from hottopic.store.posts.forgetting.credits import list_credits
from hottopic.store.posts.forgetting.search import Hits, narrow, search_posts
from hottopic.store.posts.forgetting.traces import (
    NO_DIGESTS,
    NOTHING,
    IdKind,
    combine,
    digest,
    flatten_credits,
)


def ban_by_words(
    connection: Connection, collections: list[Collection], originals: list[Hits]
) -> tuple[Bans, list[Hits]]:
    """Ban the credits, to any name, of words that only these posts can be the source of.

    An author may have copied a headline or a popular post. So words are left alone if somebody else posted
    them too, or if they were credited before the author wrote them.

    Returns the bans, and the other posts that have or credit any of the words.
    """
    written_at: dict[int, int] = {}
    unnamed = narrow(originals, _needs_alias)
    for each in unnamed:
        for post in each.traces.select(["opening", "second"]).to_pylist():
            written_at[post["opening"]] = min(post["second"], written_at.get(post["opening"], post["second"]))
    if not written_at:
        return Bans(), []
    candidates = repeating(text for each in unnamed for text in each.list_values("text"))
    if any(each.posts is None for each in unnamed):
        candidates |= crediting_anybody()
    openings = np.fromiter(written_at, np.int64)
    own_keys = [key for each in originals for key in each.keys]

    def has_the_words(traces: pa.Table) -> NDArray[np.bool_]:
        rows, _, credited = flatten_credits(traces)
        is_hit = np.isin(traces["opening"], openings) & ~traces["is_repost"].to_numpy()
        is_hit[rows[np.isin(credited, openings)]] = True
        return is_hit & ~np.isin(traces["post_key"], own_keys)

    alike, shared = list(search_posts(connection, collections, candidates, has_the_words)), []
    for each in alike:
        for post in each.traces.select(["opening", "credited_openings", "second"]).to_pylist():
            is_earlier = (post["second"] < written_at.get(words, 0) for words in post["credited_openings"])
            shared += [post["opening"], *np.compress(list(is_earlier), post["credited_openings"]).tolist()]
    return ban_credited_openings(np.setdiff1d(openings, np.array(shared, np.int64))), alike


def ban_revealed_names(originals: list[Hits], copies: list[Hits]) -> tuple[Bans, Candidates]:
    """Ban the credits to each name that a repost gives the author while it names their post by its id."""
    sources = [NO_DIGESTS]
    for each in originals:
        ids, kinds, accounts, openings = (
            each.traces[name].to_numpy() for name in ("id", "id_kind", "account", "opening")
        )
        # Where the id names the account, its names are known, and a bare "@name" may be on any server.
        is_proof = (kinds == IdKind.PLATFORMS) & (accounts == NOTHING) & (openings != NOTHING)
        sources.append(combine(ids, openings)[is_proof & ~each.traces["is_repost"].to_numpy()])
    names = NO_DIGESTS
    for each in copies:
        rows, credited, openings = flatten_credits(each.traces)
        is_proven = np.isin(
            combine(each.traces["original"].to_numpy()[rows], openings), np.concatenate(sources)
        )
        names = np.union1d(names, credited[is_proven & each.traces["is_repost"].to_numpy()[rows]])
    if not len(names):
        return Bans(), NO_POSTS
    credits = (list_credits(text) for each in copies for text in each.list_values("text"))
    written = {name for each in credits for name, _ in each if digest(name) in names}
    are_all_written = len(set(map(digest, written))) == len(names)
    return ban_credited_names(names), crediting(written) if are_all_written else crediting_anybody()


def _needs_alias(traces: pa.Table) -> NDArray[np.bool_]:
    is_source = pc.and_not(traces["is_distinctive"], traces["is_repost"])
    return pc.and_(traces["has_other_name"], is_source).to_numpy()
