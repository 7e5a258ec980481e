"""Deleting on request: old posts, a post, or an author."""

from datetime import date

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection, lock_posts
from hottopic.store.database import query
from hottopic.store.days import list_days
from hottopic.store.removal import digest_author, remove_posts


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


def forget_post(connection: Connection, collection: Collection, id_or_key: str | int) -> int:
    """Remove a post and its reposts for good. Returns how many posts that was."""
    lock_posts(connection, collection)
    column = "post_key" if isinstance(id_or_key, int) else "id"
    found = query(
        connection,
        f"select post_key, id from stored_posts where collection_id = :collection_id and {column} = :wanted",
        collection_id=collection.collection_id,
        wanted=id_or_key,
    ).all()
    if len(found) > 1:
        raise HottopicError(
            f"{len(found)} different posts in {collection.name!r} have the id {id_or_key}. Find the right "
            "post_key in the posts view, and use --key."
        )
    if not found:
        return 0
    drop_skipped_rows(connection, collection, found[0].id)
    return bury(
        connection, collection, "post_key = :key or repost_of = :id", key=found[0].post_key, id=found[0].id
    )


def forget_author(connection: Connection, collection: Collection, author: str) -> int:
    """Remove an author's posts and their reposts, now and from later imports. Returns how many."""
    lock_posts(connection, collection)
    name = author.removeprefix("@")
    query(
        connection,
        "insert into forgotten_authors values (:collection_id, :digest) on conflict do nothing",
        collection_id=collection.collection_id,
        digest=digest_author(name),
    )
    drop_skipped_rows(connection, collection, name)
    theirs = "lower(ltrim(author, '@')) = lower(:name)"
    reposts = f"""lower(repost_of) = lower('@' || :name)
        or repost_of in (select id from stored_posts where collection_id = :collection_id and {theirs})"""
    return bury(connection, collection, f"{theirs} or {reposts}", name=name)


def bury(connection: Connection, collection: Collection, condition: str, **values: object) -> int:
    found = query(
        connection,
        f"""with doomed as (
                select post_key, collection_id, namespace, id from stored_posts
                where collection_id = :collection_id and ({condition})),
            buried as (
                insert into tombstones select collection_id, namespace, id from doomed on conflict do nothing)
            select post_key from doomed""",
        collection_id=collection.collection_id,
        **values,
    )
    keys = list(found.scalars())
    remove_posts(connection, collection, keys)
    return len(keys)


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
