"""What each Mastodon server calls a post. A server can be asked about a post only by its own id for it."""

from datetime import timedelta

from sqlalchemy import Connection, Text, delete, exists, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, insert

from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.crawls.tables import server_ids
from hottopic.store.posts.tables import stored_posts as posts

KEPT_FOR = timedelta(days=7)


def save_server_ids(
    connection: Connection, collection: Collection, server: str, namespace: str, ids: dict[str, str]
) -> None:
    """Remember the server's ids, given by the posts' own ids, for those of the posts that are stored."""
    if not ids:
        return
    given = func.unnest(literal(list(ids), ARRAY(Text)), literal(list(ids.values()), ARRAY(Text)))
    pairs = given.table_valued("id", "server_id").render_derived()
    found = select(posts.c.post_key, literal(server), pairs.c.server_id).where(
        posts.c.id == pairs.c.id,
        posts.c.collection_id == collection.collection_id,
        posts.c.namespace == namespace,
    )
    connection.execute(insert(server_ids).from_select(list(server_ids.c), found).on_conflict_do_nothing())


def find_server_ids(
    connection: Connection, collection: Collection, server: str, ids: list[str]
) -> dict[str, str]:
    """Return the posts' own ids by the server's ids, for those of the posts that the server gave."""
    found = select(server_ids.c.server_id, posts.c.id).where(
        is_among(posts.c.id, ids),
        posts.c.collection_id == collection.collection_id,
        server_ids.c.post_key == posts.c.post_key,
        server_ids.c.server == server,
    )
    return {row.server_id: row.id for row in connection.execute(found.order_by("server_id"))}


def drop_old_server_ids(connection: Connection, collection: Collection) -> None:
    """Drop the ids of posts, in any collection, that are gone or too old to be looked up again."""
    is_recent = posts.c.day >= collection.today() - KEPT_FOR
    connection.execute(
        delete(server_ids).where(~exists().where(posts.c.post_key == server_ids.c.post_key, is_recent))
    )
