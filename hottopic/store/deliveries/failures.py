"""How the last attempt to send each kind of message went. No other success hides a failure."""

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.collections import Collection
from hottopic.store.deliveries.tables import failed_deliveries as failed


def record_delivery(connection: Connection, collection: Collection, kind: str, error: str | None) -> None:
    if error is None:
        of_kind = (failed.c.collection_id == collection.collection_id) & (failed.c.kind == kind)
        connection.execute(delete(failed).where(of_kind))
    else:
        added = insert(failed).values(collection_id=collection.collection_id, kind=kind, error=error)
        connection.execute(added.on_conflict_do_update(failed.primary_key, set_={"error": error}))


def list_failed_deliveries(connection: Connection, collection: Collection) -> dict[str, str]:
    """Return the error of each kind of message whose last sending failed."""
    found = select(*failed.c["kind", "error"]).where(failed.c.collection_id == collection.collection_id)
    return {row.kind: row.error for row in connection.execute(found.order_by(failed.c.kind))}
