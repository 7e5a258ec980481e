"""Cutting work on topics' posts into batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

POSTS_AT_ONCE = 50_000  # which bounds the memory, and keeps hash tables of words in the processor's cache

Part = TypeVar("Part")


def batch_by_posts(parts: Iterable[Part], count_posts: Callable[[Part], int]) -> Iterator[list[Part]]:
    """Yield the parts in order, in lists that have at most POSTS_AT_ONCE posts, or else only one part."""
    batch: list[Part] = []
    posts = 0
    for part in parts:
        if batch and posts + count_posts(part) > POSTS_AT_ONCE:
            yield batch
            batch, posts = [], 0
        batch.append(part)
        posts += count_posts(part)
    if batch:
        yield batch
