"""Deleting on request: old posts, a post, or an author."""

from datetime import date

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.analyses.days import list_days
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.database import query
from hottopic.store.posts.removal import digest_name, remove_posts

SHORTEST_UNIQUE_ID = 9  # a shorter one may be a row number, which another file's reposts could mean


def prune_days(connection: Connection, collection: Collection, before: date) -> int:
    """Drop the posts and features of earlier days; keep their rankings and term counts. Returns the posts."""
    lock_posts(connection, collection)
    if waiting := [s.day for s in list_days(connection, collection) if s.is_stale and s.day < before]:
        raise HottopicError(
            f"{waiting[0]} has posts that are not yet analysed, so nothing was pruned. First: hottopic run"
        )
    values = {"collection_id": collection.collection_id, "before": before}
    earlier = "collection_id = :collection_id and day < :before"
    newly = query(
        connection,
        f"update days set is_pruned = true where {earlier} and not is_pruned returning day",
        **values,
    )
    values["days"] = list(newly.scalars())
    analyses = (
        "array(select analysis_id from analyses where collection_id = :collection_id and day = any(:days))"
    )
    for statement in (
        f"delete from post_vectors where analysis_id = any({analyses})",
        f"delete from post_densities where analysis_id = any({analyses})",
        f"""delete from assignments
            where topic_id = any(array(select topic_id from topics where analysis_id = any({analyses})))""",
        f"update topics set examples = '{{}}', title_post = null where analysis_id = any({analyses})",
        f"update analyses set published_at = null where analysis_id = any({analyses})",
        f"delete from steps where {earlier}",
        """delete from import_skips where import_id in (
               select import_id from imports
               where collection_id = :collection_id and imported_at < :before)""",
    ):
        query(connection, statement, **values)
    return query(connection, f"delete from stored_posts where {earlier}", **values).rowcount


def forget_post(connection: Connection, collections: list[Collection], id_or_key: str | int) -> int:
    """Remove a post and its reposts, now and from later imports. Returns how many posts that was."""
    by_id = {collection.collection_id: lock_posts(connection, collection) for collection in collections}
    found = query(
        connection,
        f"""select collection_id, post_key, namespace, id from stored_posts
            where collection_id = any(:collections)
              and {"post_key" if isinstance(id_or_key, int) else "id"} = :wanted""",
        collections=list(by_id),
        wanted=id_or_key,
    ).all()
    if not found:
        raise HottopicError(f"There is no post {id_or_key}, so nothing was forgotten.")
    if (different := len({post.namespace for post in found})) > 1:
        raise HottopicError(
            f"{different} different posts have the id {id_or_key}. "
            "Find the right post_key in the posts view, and use --key."
        )
    for post in found:
        drop_skipped_rows(connection, by_id[post.collection_id], post.id)
    return sum(
        bury(connection, by_id[post.collection_id], "post_key = :key", key=post.post_key) for post in found
    )


def forget_author(connection: Connection, collection: Collection, author: str) -> int:
    """Remove an author's posts and their reposts, now and from later imports. Returns how many."""
    lock_posts(connection, collection)
    name = author.removeprefix("@")
    bar_names(connection, collection, [name])
    drop_skipped_rows(connection, collection, name)
    theirs = "lower(ltrim(author, '@')) = lower(:name) or lower(repost_of) = lower('@' || :name)"
    return bury(connection, collection, theirs, name=name)


def bury(connection: Connection, collection: Collection, condition: str, **values: object) -> int:
    """Remove the posts that meet the condition, and the reposts that name them."""
    values["collection_id"] = collection.collection_id
    chosen = "from stored_posts where collection_id = :collection_id and ({})".format
    ids = query(connection, f"select id {chosen(condition)}", **values).scalars()
    values["ids"] = unique_ids = [id for id in ids if len(id) >= SHORTEST_UNIQUE_ID]
    bar_names(connection, collection, unique_ids)
    found = query(
        connection,
        f"""with doomed as (select * {chosen(f"{condition} or repost_of = any(:ids)")}),
            buried as (
                insert into tombstones select collection_id, namespace, id from doomed on conflict do nothing)
            select post_key from doomed""",
        **values,
    )
    keys = list(found.scalars())
    remove_posts(connection, collection, keys)
    return len(keys)


def bar_names(connection: Connection, collection: Collection, names: list[str]) -> None:
    query(
        connection,
        """insert into forgotten_names select :collection_id, unnest(cast(:digests as text[]))
           on conflict do nothing""",
        collection_id=collection.collection_id,
        digests=[digest_name(name) for name in names],
    )


def drop_skipped_rows(connection: Connection, collection: Collection, word: str) -> None:
    """A bad row is kept as it was written, so it too can hold what is to be forgotten."""
    query(
        connection,
        r"""update import_skips set content = null
            where import_id in (select import_id from imports where collection_id = :collection_id)
              and content ~* ('(?<!\w)' || regexp_replace(:word, '(\W)', '\\\1', 'g') || '(?!\w)')""",
        collection_id=collection.collection_id,
        word=word,
    )
