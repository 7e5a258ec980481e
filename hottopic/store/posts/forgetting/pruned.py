"""Forgetting a post whose day was pruned.

A pruned day still has words: its titles, names, keywords and term counts. So pruning keeps each post's
traces, its counts, its topics, and which of the day's rare terms it had.
"""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection, delete, insert, select, update

from hottopic.matrices.groups import count_distinct, list_rows
from hottopic.posts import COUNTS
from hottopic.store.analyses.tables import days, of_day, topics
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import fetch_bulky
from hottopic.store.posts.erasing.members import load_members
from hottopic.store.posts.erasing.ranks import drop_topics
from hottopic.store.posts.erasing.terms import PrunedTerms, load_bags
from hottopic.store.posts.erasing.totals import recount_day
from hottopic.store.posts.erasing.wording import LostWords, erase_wording
from hottopic.store.posts.forgetting.traces import NOTHING, trace_posts
from hottopic.store.posts.loading import ROW_SCHEMA, load_day
from hottopic.store.posts.per_post_rows import is_analysis_of_day, select_topic_ids
from hottopic.store.posts.tables import pruned_days, pruned_titles, stored_posts

RARE_TERM_AUTHORS = 3  # a term that more people wrote themselves is nobody's own, and is not traced


def keep_traces(connection: Connection, collection: Collection, day: date) -> None:
    """Record a day that is about to be pruned."""
    posts = load_day(connection, collection, day, ROW_SCHEMA.names).sort_by("post_key")
    traces = trace_posts(posts)
    for name in ("post_key", *COUNTS):
        traces = traces.append_column(name, posts[name])
    traces = traces.append_column("rare_terms", _list_rare_terms(connection, collection, day, traces))
    members = load_members(connection, list(connection.scalars(select_topic_ids(collection, day))))
    row = {"collection_id": collection.collection_id, "day": day, "timezone": collection.timezone}
    connection.execute(insert(pruned_days).values(traces=pack(traces), members=pack(members), **row))

    quoted = select(topics.c.title_post).where(is_analysis_of_day(topics.c.analysis_id, collection, day))
    names = pruned_titles.c.keys()
    titles = select(*(stored_posts.c[name] for name in names)).where(
        is_among(stored_posts.c.post_key, connection.scalars(quoted))
    )
    connection.execute(insert(pruned_titles).from_select(names, titles))


def _list_rare_terms(connection: Connection, collection: Collection, day: date, traces: pa.Table) -> pa.Array:
    """Return each post's rare terms, by their places in the day's vocabulary."""
    if not (loaded := load_bags(connection, collection, day)):
        return pa.nulls(len(traces), pa.list_(pa.int32()))
    keys, terms = loaded
    posts = traces.take(pc.index_in(keys, traces["post_key"].combine_chunks()))
    # Reposts and quotes go with their original, so they do not make its words anybody else's.
    repeats = [posts["is_repost"].to_numpy(), posts["original"].to_numpy() != NOTHING]
    is_own = ~np.any([*repeats, pc.list_value_length(posts["credited_names"]).to_numpy() > 0], axis=0)
    authors = posts["author"].to_numpy()
    writers = np.unique(np.where(authors == NOTHING, keys, authors), return_inverse=True)[1]

    rows, places = list_rows(terms.counts), terms.counts.indices
    term_authors = count_distinct(places, np.where(is_own, writers, -1)[rows], len(terms.vocabulary))
    is_rare = (term_authors <= RARE_TERM_AUTHORS)[places]
    offsets = np.append(0, np.bincount(rows[is_rare], minlength=len(keys)).cumsum()).astype(np.int32)
    rare_terms = pa.ListArray.from_arrays(offsets, pa.array(places[is_rare], pa.int32()))
    return rare_terms.take(pc.index_in(traces["post_key"], pa.array(keys)))


def list_pruned_days(connection: Connection, collection: Collection, with_traces: bool) -> list[date]:
    """Return the pruned days that have traces, or those that were pruned before any were kept."""
    listed = select(pruned_days.c.day).filter_by(collection_id=collection.collection_id)
    has_traces = pruned_days.c.traces.is_not(None)
    return list(connection.scalars(listed.where(has_traces if with_traces else ~has_traces).order_by("day")))


def load_traces(connection: Connection, collection: Collection, wanted: list[date]) -> pa.Table | None:
    """Return the traces of those of the days that have some, each with its `day`."""
    kept = select(*pruned_days.c["day", "traces"]).filter_by(collection_id=collection.collection_id)
    tables = []
    for day, packed in fetch_bulky(
        connection, kept.where(is_among(pruned_days.c.day, wanted), pruned_days.c.traces.is_not(None))
    ):
        traces = unpack(packed)
        tables.append(traces.append_column("day", pa.repeat(day, len(traces))))
    return pa.concat_tables(tables).combine_chunks() if tables else None


def erase_pruned(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    """Do for pruned posts what `delete_posts` does for stored ones."""
    is_of_day = of_day(pruned_days, collection, day)
    [packed] = fetch_bulky(connection, select(*pruned_days.c["traces", "members"]).where(is_of_day))
    traces, members = map(unpack, packed)
    is_gone, has_left = np.isin(traces["post_key"], keys), np.isin(members["post_key"], keys)
    topic_ids = np.unique(members["topic_id"].filter(has_left))
    members = members.filter(~has_left)

    terms = PrunedTerms(connection, collection, day)
    theirs = pc.list_flatten(traces["rare_terms"].filter(is_gone)).to_numpy()
    lost_terms = terms.subtract(len(keys), np.bincount(theirs, minlength=len(terms.terms)))
    drop_topics(connection, np.setdiff1d(topic_ids, members["topic_id"]).tolist())
    erase_wording(
        connection, collection, day, topic_ids.tolist(), keys, LostWords(lost_terms, terms.spellings)
    )

    traces = traces.filter(~is_gone)
    authors = pc.if_else(pc.equal(traces["author"], NOTHING), None, traces["author"])
    posts = traces.select(["post_key", *COUNTS]).append_column("author", authors)
    shrunk = members.filter(np.isin(members["topic_id"], topic_ids))
    sides = members["side"].fill_null(0).to_numpy()
    renumbered = sides.copy()
    for topic_id, news in recount_day(connection, collection, day, posts, shrunk).items():
        for old, new in news.items():
            renumbered[(members["topic_id"].to_numpy() == topic_id) & (sides == old)] = new
    members = members.drop_columns("side").append_column("side", pa.array(renumbered, mask=renumbered == 0))
    connection.execute(
        update(pruned_days).where(is_of_day).values(traces=pack(traces), members=pack(members))
    )
    connection.execute(
        delete(pruned_titles).where(
            of_day(pruned_titles, collection, day), is_among(pruned_titles.c.post_key, keys)
        )
    )
    connection.execute(
        update(days).where(of_day(days, collection, day)).values(posts=days.c.posts - len(keys))
    )
