"""The query planner's statistics. They hold values sampled from each column, such as texts and names."""

from sqlalchemy import Connection

from hottopic.store.admin.schema import list_created_objects, list_revisions
from hottopic.store.database import query


def renew_statistics(connection: Connection) -> None:
    """Sample our tables again, so that `pg_stats` shows nothing of deleted rows.

    Autovacuum would do that only once a tenth of a table has changed.
    """
    created = [name for kind, name in list_created_objects(list_revisions()[-1]) if kind == "table"]
    existing = "select relname from pg_class where relname = any(:created) and pg_table_is_visible(oid)"
    tables = sorted(query(connection, existing, created=created).scalars())
    # Held until the end, so that autovacuum cannot write a sample that it took before the deletion.
    query(connection, f"lock table {', '.join(tables)} in share update exclusive mode")
    # ANALYZE keeps the old sample of a table that is now empty. Only a superuser can delete that.
    if query(connection, "select has_table_privilege('pg_statistic', 'delete')").scalar():
        query(
            connection,
            """delete from pg_statistic where starelid = any(cast(:tables as regclass[])) or starelid in (
                   select indexrelid from pg_index where indrelid = any(cast(:tables as regclass[])))""",
            tables=tables,
        )
    query(connection, f"analyze {', '.join(tables)}")
