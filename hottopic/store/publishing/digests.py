"""Which digests have been sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from hottopic.store.collections import Collection
from hottopic.store.database import query, transaction


@contextmanager
def claim_digest(collection: Collection, day: date, target: str) -> Iterator[bool]:
    """Yield whether the target lacks the day's digest. It counts as sent unless the block raises.

    Another run that claims the same waits until this one knows.
    """
    with transaction() as connection:
        claimed = query(
            connection,
            "insert into digests values (:collection_id, :day, :target) on conflict do nothing returning 1",
            collection_id=collection.collection_id,
            day=day,
            target=target,
        )
        yield bool(claimed.scalar())
