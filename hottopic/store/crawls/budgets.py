"""How many posts a source has paid for on each day."""

from datetime import date

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query


def spend(connection: Connection, collection: Collection, source: str, day: date, posts: int) -> int:
    """Add to what the day has cost, or take some back, and return its total. The caller locks the source."""
    return query(
        connection,
        """insert into budgets values (:collection_id, :source, :day, :posts)
           on conflict (collection_id, source, day) do update set spent = budgets.spent + :posts
           returning spent""",
        collection_id=collection.collection_id,
        source=source,
        day=day,
        posts=posts,
    ).scalar_one()
