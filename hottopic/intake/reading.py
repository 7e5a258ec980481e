"""Reading a file for an import, and passing over the posts that it gave before it grew."""

import logging
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.files import PostFile
from hottopic.importing.options import ReadOptions
from hottopic.matrices.threads import read_ahead
from hottopic.posts import POST_SCHEMA, TIME, Batch
from hottopic.store.posts.imports import Import

NO_NUMBER = np.iinfo(np.int64).min  # stands for a null in the hash

logger = logging.getLogger(__name__)


class PostsDigest:
    """A running hash of posts, which does not depend on how they are divided into batches.

    It leaves out a `seen_at` that is merely the file's time, since that changes as the file grows.
    """

    def __init__(self, file_time: datetime) -> None:
        self.posts = 0
        self._file_time = pa.scalar(file_time, TIME)
        self._hashes = {name: (sha256(), sha256()) for name in POST_SCHEMA.names}

    def add(self, posts: pa.Table) -> None:
        self.posts += len(posts)
        for name, (of_numbers, of_bytes) in self._hashes.items():
            for values in filter(len, posts[name].chunks):
                if name == "seen_at":
                    values = pc.if_else(pc.equal(values, self._file_time), None, values)
                if pa.types.is_string(values.type):
                    _, offsets, characters = values.buffers()
                    start, end = np.frombuffer(offsets, np.int32)[
                        [values.offset, values.offset + len(values)]
                    ]
                    of_bytes.update(memoryview(characters or b"")[start:end])
                    values = pc.binary_length(values)
                of_numbers.update(values.cast(pa.int64()).fill_null(NO_NUMBER).to_numpy())

    @property
    def value(self) -> str:
        return sha256(b"".join(each.digest() for each in chain(*self._hashes.values()))).hexdigest()


class FileReading:
    """One pass over a file. `digest` is that of the posts read so far."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        file = PostFile(path, options)
        self.path, self.file_time, self._batches = path, file.converter.seen_at, file.read_batches()
        self.digest = PostsDigest(self.file_time)

    def skip_known(self, earlier: Import) -> bool:
        """Pass over as many posts as an earlier import gave. Returns whether they are the same posts.

        They may not be, though the bytes are: a row was half-written, or later rows show how to read dates.
        """
        rest = []  # bad rows and deletions are few, and are stored again
        while self.digest.posts < earlier.posts and (batch := next(self._batches, None)):
            known = earlier.posts - self.digest.posts
            self.digest.add(batch.posts.slice(0, known))
            rest.append(replace(batch, posts=batch.posts.take(np.arange(known, len(batch.posts)))))
        self._batches = chain(rest, self._batches)
        return self.digest.value == earlier.posts_digest

    def __iter__(self) -> Iterator[Batch]:
        """Yield the remaining batches, reading each while the one before is being stored."""
        posts = 0
        for batch in read_ahead(self._add_to_digest(self._batches)):
            if posts:
                logger.info("%s: %s posts so far", self.path.name, f"{posts:,}")
            posts += len(batch.posts)
            yield batch

    def _add_to_digest(self, batches: Iterable[Batch]) -> Generator[Batch, None, None]:
        for batch in batches:
            self.digest.add(batch.posts)
            yield batch
