"""Posts to vectors, running the model only on texts that it has not seen."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from typing import TYPE_CHECKING, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.meaning.model.files import ModelFiles, find_model
from hottopic.meaning.texts import prepare_texts

if TYPE_CHECKING:
    from hottopic.meaning.model.encoder import Encoder

# From a model's name and some posts to a row for each post.
Embed = Callable[[str, pa.Table], NDArray[np.float32]]

KEPT_TYPE = np.dtype("<f2")

logger = logging.getLogger(__name__)


class VectorCache(Protocol):
    """Vectors as bytes, each under a digest of its model and its text."""

    def load(self, digests: list[bytes]) -> dict[bytes, bytes]:
        """Return the vectors that are known."""

    def save(self, vectors: dict[bytes, bytes], posts: pa.Table) -> None:
        """Keep new vectors. `posts` has a row for each, in order: the post whose text it was made from."""


class MemoryCache(dict[bytes, bytes]):
    def load(self, digests: list[bytes]) -> dict[bytes, bytes]:
        return {digest: self[digest] for digest in digests if digest in self}

    def save(self, vectors: dict[bytes, bytes], posts: pa.Table) -> None:
        self.update(vectors)


def embed_in_memory() -> Embed:
    return partial(embed_posts, MemoryCache())


def embed_posts(cache: VectorCache, model: str, posts: pa.Table) -> NDArray[np.float32]:
    """Return a vector for each of one or more posts. The model is loaded only if a text is new.

    New vectors are rounded as the kept ones are, so the topics do not depend on what was in the cache.
    """
    files, texts = find_model(model), prepare_texts(posts["text"]).to_pylist()
    digests = [sha256(f"{files.version} {text}".encode()).digest()[:16] for text in texts]
    vectors = cache.load(digests)
    if rows := {digest: row for row, digest in enumerate(digests) if digest not in vectors}:
        logger.debug("Embedding %s texts", f"{len(rows):,}")
        encoded = _load_encoder(files, files.version).encode([texts[row] for row in rows.values()])
        new = dict(zip(rows, map(np.ndarray.tobytes, encoded.astype(KEPT_TYPE)), strict=True))
        cache.save(new, posts.take(list(rows.values())))
        vectors |= new
    joined = b"".join(vectors[digest] for digest in digests)
    return np.frombuffer(joined, KEPT_TYPE).reshape(len(texts), -1).astype(np.float32)


@lru_cache(maxsize=1)
def _load_encoder(files: ModelFiles, version: str) -> "Encoder":
    """`version` is part of the cache's key, so that a folder whose files have changed is read again."""
    from hottopic.meaning.model.encoder import Encoder

    return Encoder(files)
