"""Keeping each vector with the post that it was made from, so that it goes when that post goes."""

from dataclasses import dataclass
from datetime import date

import pyarrow as pa
from sqlalchemy import Connection, delete, select

from hottopic.store.analyses.tables import of_day
from hottopic.store.bulk import copy_in
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.database import fetch_bulky
from hottopic.store.embeddings.tables import post_embeddings


@dataclass(frozen=True)
class StoredVectors:
    """Reads the vectors of a whole collection, and adds those of one day, which the caller has locked."""

    connection: Connection
    collection: Collection
    day: date

    def load(self, digests: list[bytes]) -> dict[bytes, bytes]:
        kept = post_embeddings.c
        is_wanted = (kept.collection_id == self.collection.collection_id) & is_among(kept.digest, digests)
        return dict(fetch_bulky(self.connection, select(kept.digest, kept.vector).where(is_wanted)))

    def save(self, vectors: dict[bytes, bytes], posts: pa.Table) -> None:
        # A post has one vector. Any that it has now is of an earlier text or another model.
        drop_embeddings(self.connection, self.collection, self.day, posts["post_key"].to_pylist())
        rows = {
            "post_key": posts["post_key"],
            "collection_id": pa.repeat(pa.scalar(self.collection.collection_id, pa.int32()), len(posts)),
            "day": pa.repeat(self.day, len(posts)),
            "digest": list(vectors),
            "vector": list(vectors.values()),
        }
        copy_in(self.connection, post_embeddings.name, pa.table(rows))


def drop_embeddings(
    connection: Connection, collection: Collection, day: date, keys: list[int] | None
) -> None:
    """Delete the vectors of some of a day's posts, or of all."""
    whose = (
        of_day(post_embeddings, collection, day)
        if keys is None
        else is_among(post_embeddings.c.post_key, keys)
    )
    connection.execute(delete(post_embeddings).where(whose))
