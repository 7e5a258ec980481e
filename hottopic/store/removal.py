"""Taking posts out of every table, without clustering again."""

from datetime import date
from hashlib import sha256

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.columns import pack, unpack
from hottopic.store.database import query
from hottopic.store.days import find_first_open_day, note_change


def digest_author(author: str) -> str:
    return sha256(author.removeprefix("@").lower().encode()).hexdigest()


def drop_forgotten_authors(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Leave out what forgotten authors wrote, and reposts of it."""
    rows = query(
        connection,
        "select digest from forgotten_authors where collection_id = :collection_id",
        collection_id=collection.collection_id,
    )
    if digests := set(rows.scalars()):
        for column in ("author", "repost_of"):
            names = pc.unique(posts[column]).drop_null().to_pylist()
            banned = pa.array([name for name in names if digest_author(name) in digests], pa.string())
            posts = posts.filter(pc.invert(pc.is_in(posts[column], banned)))
    return posts


def remove_posts(connection: Connection, collection: Collection, keys: list[int]) -> None:
    """Remove posts now. Open days are then analysed again; closed days keep their ranking.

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
        note_change(connection, collection, days, added_each=-1, in_posts=day >= first_open)
        remove_from_steps(connection, collection, day, day_keys)
        remove_from_rankings(connection, collection, day, day_keys)


def remove_from_steps(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    where = "collection_id = :collection_id and day = :day"
    of_day = {"collection_id": collection.collection_id, "day": day}
    steps = query(connection, f"select method, step, output from steps where {where}", **of_day)
    for method, step, packed in steps.all():
        if packed is None:
            continue
        output = unpack(packed)
        is_removed = pc.is_in(output["post_key"], pa.array(keys, pa.int64()))
        if step == "preprocess":
            uncount_terms(connection, collection, day, output.filter(is_removed))
        query(
            connection,
            f"update steps set output = :output where {where} and method = :method and step = :step",
            output=pack(output.filter(pc.invert(is_removed))),
            method=method,
            step=step,
            **of_day,
        )


def uncount_terms(connection: Connection, collection: Collection, day: date, bags: pa.Table) -> None:
    """Take the posts out of the term history. A term that only they had is blanked, keeping its place."""
    places, posts = np.unique(pc.list_flatten(bags["columns"]).to_numpy(), return_counts=True)
    query(
        connection,
        """update day_terms d set posts = d.posts - :removed, (terms, spellings, posts_with_term) = (
               select coalesce(array_agg(case when remaining > 0 then term else '' end order by place), '{}'),
                      coalesce(array_agg(case when remaining > 0 then spelling else '' end order by place), '{}'),
                      coalesce(array_agg(remaining order by place), '{}')
               from unnest(d.terms, d.spellings, d.posts_with_term)
                    with ordinality as t (term, spelling, posts, place)
               left join unnest(cast(:places as bigint[]), cast(:posts as integer[])) as r (place, posts)
                    using (place)
               cross join lateral (select t.posts - coalesce(r.posts, 0) as remaining) rest)
           where collection_id = :collection_id and day = :day""",
        collection_id=collection.collection_id,
        day=day,
        removed=len(bags),
        places=(places + 1).tolist(),
        posts=posts.tolist(),
    )


def remove_from_rankings(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    values = {"collection_id": collection.collection_id, "day": day, "keys": keys}
    analyses = "array(select analysis_id from analyses where collection_id = :collection_id and day = :day)"
    for table in ("post_vectors", "post_densities"):
        query(
            connection,
            f"delete from {table} where analysis_id = any({analyses}) and post_key = any(:keys)",
            **values,
        )
    touched = query(
        connection, "delete from assignments where post_key = any(:keys) returning topic_id", keys=keys
    )
    values["topics"] = list(set(touched.scalars()))
    query(
        connection,
        """delete from topics t where topic_id = any(:topics)
           and not exists (select from assignments m where m.topic_id = t.topic_id)""",
        **values,
    )
    query(
        connection,
        """update topics t set
               title = case when title_post = any(:keys) then array_to_string(keywords[:4], ', ') else title end,
               title_post = case when title_post = any(:keys) then null else title_post end,
               examples = array(select key from unnest(examples) key where key <> all(:keys)),
               (posts, authors) = (
                   select count(*), least(t.authors, count(distinct coalesce(p.author, p.post_key::text)))
                   from assignments m join stored_posts p using (post_key)
                   where m.topic_id = t.topic_id and m.is_primary)
           where topic_id = any(:topics)""",
        **values,
    )
    # The pages of the following week can name this day's topics.
    query(
        connection,
        """update analyses set published_at = null
           where collection_id = :collection_id and day between :day and cast(:day as date) + 7""",
        **values,
    )
