"""How much of a daily allowance a source has used: posts on X, calls on Weibo."""

from datetime import date

from sqlalchemy import Connection
from sqlalchemy.dialects.postgresql import insert

from hottopic.store.collections import Collection
from hottopic.store.crawls.tables import budgets


def spend(connection: Connection, collection: Collection, source: str, day: date, amount: int) -> int:
    """Add to the day's total, or refund a negative amount, and return the new total."""
    added = insert(budgets).values(
        collection_id=collection.collection_id, source=source, day=day, spent=amount
    )
    total = added.on_conflict_do_update(budgets.primary_key, set_={"spent": budgets.c.spent + amount})
    return connection.execute(total.returning(budgets.c.spent)).scalar_one()
