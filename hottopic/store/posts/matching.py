"""Finding what is stored under the identities of some posts."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from hottopic.posts import BY_CONTENT, DELETED_SCHEMA, IDENTITY, identify_posts, join_identities
from hottopic.store.bulk import copy_out, spell_array
from hottopic.store.collections import Collection, has_rows
from hottopic.store.database import forbid_scans, query
from hottopic.store.posts.loading import ROW_SCHEMA, select_fields
from hottopic.store.posts.tables import pruned_titles, tombstones

# This repeats the condition of a partial index, or the planner would not use that.
HAS_ROW_NUMBER = f"namespace > '{BY_CONTENT}:' and namespace < '{BY_CONTENT};'"


def find_stored(
    connection: Connection, collection: Collection, posts: pa.Table, columns: Sequence[str] = ROW_SCHEMA.names
) -> pa.Table:
    """Return some columns of the stored posts that have the identities of the given ones."""
    identities, schema = identify_posts(posts), select_fields(list(dict.fromkeys([*columns, *IDENTITY])))
    found = _look_up(connection, collection, schema, "stored_posts where id", identities["id"])
    found = found.filter(pc.invert(pc.starts_with(found["namespace"], f"{BY_CONTENT}:")))
    if len(hashes := identities["id"].filter(pc.equal(identities["namespace"], BY_CONTENT))):
        # A post with a short id has its hash in its namespace.
        namespaces = pc.binary_join_element_wise(BY_CONTENT, hashes, ":")
        source = f"stored_posts where {HAS_ROW_NUMBER} and namespace"
        found = pa.concat_tables([found, _look_up(connection, collection, schema, source, namespaces)])
    return _keep_matches(found, identities).select(columns)


def find_tombstones(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Return the identities of those of the posts that were announced as deleted."""
    if not has_rows(connection, collection, tombstones):
        return DELETED_SCHEMA.empty_table()
    ids = identify_posts(posts)["id"]
    return _keep_matches(_look_up(connection, collection, DELETED_SCHEMA, "tombstones where id", ids), posts)


def find_pruned_titles(connection: Connection, collection: Collection, posts: pa.Table) -> pa.Table:
    """Return the identity, `post_key` and `day` of those of the posts that a pruned day's title quotes."""
    schema = select_fields([*IDENTITY, "post_key", "day"])
    if not (len(posts) and has_rows(connection, collection, pruned_titles)):
        return schema.empty_table()
    return _keep_matches(
        _look_up(connection, collection, schema, "pruned_titles where id", posts["id"]), posts
    )


def is_one_of(posts: pa.Table, others: pa.Table) -> pa.Array:
    """Tell which rows have the identity of one of the others."""
    if not (len(posts) and len(others)):
        return pa.repeat(False, len(posts))
    return pc.is_in(join_identities(posts), join_identities(others))


def _keep_matches(found: pa.Table, wanted: pa.Table) -> pa.Table:
    is_wanted = is_one_of(found, wanted)
    return found.filter(is_wanted) if is_wanted.false_count else found


def _look_up(
    connection: Connection,
    collection: Collection,
    schema: pa.Schema,
    where_column: str,
    values: pa.ChunkedArray,
) -> pa.Table:
    """Return a collection's rows that have one of the values. `where_column` is SQL up to the column."""
    forbid_scans(connection)
    # The subquery hides from the planner how many values there are.
    source = (
        f"{where_column} = any((select %(values)s::text[])::text[]) and collection_id = %(collection_id)s"
    )
    # In order, since PostgreSQL must otherwise sort them, and does so more slowly.
    spelled = spell_array(values.drop_null().sort())
    rows = copy_out(connection, schema, source, values=spelled, collection_id=collection.collection_id)
    query(connection, "reset enable_seqscan")
    return rows
