"""Which digests have been sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sqlalchemy.dialects.postgresql import insert

from hottopic.store.collections import Collection
from hottopic.store.database import transaction
from hottopic.store.publishing.tables import digests


@contextmanager
def claim_digest(collection: Collection, day: date, target: str) -> Iterator[bool]:
    """Yield whether the target lacks the day's digest. It counts as sent unless the block raises.

    Another run that claims the same digest waits until the block has ended.
    """
    claim = insert(digests).values(collection_id=collection.collection_id, day=day, target=target)
    with transaction() as connection:
        yield connection.scalar(claim.on_conflict_do_nothing().returning(digests.c.day)) is not None
