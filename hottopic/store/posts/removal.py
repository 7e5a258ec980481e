"""Taking posts out of every table, without clustering again."""

from dataclasses import replace
from datetime import date
from hashlib import sha256

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.preprocess.terms import Terms
from hottopic.store.analyses.days import OF_DAY, find_first_open_day, note_change
from hottopic.store.analyses.features import load_terms, save_term_counts
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.database import query


def digest_name(name: str) -> str:
    return sha256(name.removeprefix("@").lower().encode()).hexdigest()


def drop_forgotten(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Leave out what forgotten authors wrote, and reposts of them and of forgotten posts."""
    rows = query(
        connection,
        "select digest from forgotten_names where collection_id = :collection_id",
        collection_id=collection.collection_id,
    )
    if digests := set(rows.scalars()):
        for column in ("author", "repost_of"):
            names = pc.unique(posts[column]).drop_null().to_pylist()
            banned = pa.array([name for name in names if digest_name(name) in digests], pa.string())
            posts = posts.filter(pc.invert(pc.is_in(posts[column], banned)))
    return posts


def remove_posts(
    connection: Connection, collection: Collection, keys: list[int], is_correction: bool = False
) -> None:
    """Remove posts now. Closed days keep their ranking, unless this corrects a mistake.

    The caller holds the lock on the collection's posts.
    """
    removed = query(
        connection,
        """with gone as (delete from stored_posts where post_key = any(:keys) returning day, post_key)
           select day, array_agg(post_key) as keys from gone group by day order by day""",
        keys=keys,
    )
    first_open = find_first_open_day(connection, collection)
    for day, day_keys in removed.all():
        days = pa.chunked_array([[day] * len(day_keys)], pa.date32())
        note_change(connection, collection, days, added_each=-1, in_posts=is_correction or day >= first_open)
        lost_words = remove_from_terms(connection, collection, day, day_keys)
        remove_from_steps(connection, collection, day, day_keys)
        remove_from_rankings(connection, collection, day, day_keys, lost_words)


def remove_from_terms(
    connection: Connection, collection: Collection, day: date, keys: list[int]
) -> list[str]:
    """Take the posts out of the term history, and return the words that only they had."""
    of_day = {"collection_id": collection.collection_id, "day": day}
    packed = query(
        connection, f"select output from steps where {OF_DAY} and step = 'preprocess'", **of_day
    ).scalar()
    if packed is None:
        return []
    bags = unpack(packed)
    terms = load_terms(connection, collection, day, bags)
    rest = terms.counts[~np.isin(bags["post_key"], keys)]
    is_lost = pa.array(replace(terms, counts=rest).count_posts().posts_with_term == 0)
    # A lost word is blanked rather than dropped, since stored vectors know words by their place.
    blanked = Terms(rest, pc.if_else(is_lost, "", terms.vocabulary), pc.if_else(is_lost, "", terms.spellings))
    made_from = query(
        connection, f"select fingerprint, posts_version from day_terms where {OF_DAY}", **of_day
    )
    save_term_counts(connection, collection, day, blanked, *made_from.one())
    return terms.vocabulary.filter(is_lost).to_pylist() + terms.spellings.filter(is_lost).to_pylist()


def remove_from_steps(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    of_day = {"collection_id": collection.collection_id, "day": day}
    steps = query(
        connection, f"select method, step, output from steps where {OF_DAY} and output notnull", **of_day
    )
    for method, step, packed in steps.all():
        output = unpack(packed)
        query(
            connection,
            f"update steps set output = :output where {OF_DAY} and method = :method and step = :step",
            output=pack(output.filter(~np.isin(output["post_key"], keys))),
            method=method,
            step=step,
            **of_day,
        )


def remove_from_rankings(
    connection: Connection, collection: Collection, day: date, keys: list[int], lost_words: list[str]
) -> None:
    touched = query(
        connection, "delete from assignments where post_key = any(:keys) returning topic_id", keys=keys
    )
    topics = list(set(touched.scalars()))
    analyses = f"array(select analysis_id from analyses where {OF_DAY})"
    for statement in (
        f"delete from post_vectors where analysis_id = any({analyses}) and post_key = any(:keys)",
        f"delete from post_densities where analysis_id = any({analyses}) and post_key = any(:keys)",
        """delete from topics t where topic_id = any(:topics)
           and not exists (select from assignments m where m.topic_id = t.topic_id)""",
        """update topics t set
               examples = array(select key from unnest(examples) key where key <> all(:keys)),
               keywords = array(select word from unnest(keywords) word where word <> all(:lost)),
               (centre_terms, centre_weights) = (
                   select coalesce(array_agg(term), '{}'), coalesce(array_agg(weight), '{}')
                   from unnest(centre_terms, centre_weights) as c (term, weight) where term <> all(:lost)),
               (posts, authors) = (
                   select count(*), case when t.authors = t.posts then count(*)
                                    else count(distinct coalesce(p.author, p.post_key::text)) end
                   from assignments m join stored_posts p using (post_key)
                   where m.topic_id = t.topic_id and m.is_primary)
           where topic_id = any(:topics)""",
        """update topics
           set title = coalesce(nullif(array_to_string(keywords[1:4], ', '), ''), 'Untitled'),
               title_post = null
           where topic_id = any(:topics) and title_post = any(:keys)""",
        # The pages of the following week can name this day's topics.
        """update analyses set published_at = null
           where collection_id = :collection_id and day between :day and cast(:day as date) + 7""",
    ):
        values = {"keys": keys, "topics": topics, "lost": lost_words}
        query(connection, statement, collection_id=collection.collection_id, day=day, **values)
