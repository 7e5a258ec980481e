"""Answering a search from the index that `indexing.py` builds, and from the topics' names and keywords."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.report.search.words import find_stem, split_query
from hottopic.store.collections import Collection
from hottopic.store.queries.search import MAX_MATCHES, WordBlock, match_stories, read_word_blocks

MAX_WORDS = 50
KEY_BYTES = 7  # a word's key is this much of its UTF-8, padded with zeros, as a big-endian number
NUMBER = np.dtype("<u2")  # of a block's lengths and postings
MAX_NUMBER = 2**16 - 1


def search_stories(
    connection: Connection, collection: Collection, text: str, limit: int
) -> list[dict[str, Any]]:
    """Return the stories that had all the words on one day, as `match_stories` does.

    Parameters
    ----------
    connection : a snapshot.
    collection : whose stories to search.
    text : the words as typed.
    limit : how many stories.
    """
    if not (wanted := split_query(text)):
        raise HottopicError("Give a word to search for.")
    if max(len(text.split()), len(wanted)) > MAX_WORDS:
        raise HottopicError(f"Search for at most {MAX_WORDS} words.")
    topic_ids, posts = _find_word(connection, collection, *wanted[0])
    for word in wanted[1:]:
        if not len(topic_ids):
            break
        other_ids, other_posts = _find_word(connection, collection, *word)
        topic_ids, own, other = np.intersect1d(topic_ids, other_ids, assume_unique=True, return_indices=True)
        posts = np.minimum(posts[own], other_posts[other])
    best = np.argsort(posts, kind="stable")[::-1][:MAX_MATCHES]
    in_posts = dict(zip(topic_ids[best].tolist(), posts[best].tolist(), strict=True))
    return match_stories(connection, collection, list(map(find_stem, text.split())), in_posts, limit)


def _find_word(
    connection: Connection, collection: Collection, word: str, is_prefix: bool
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the topics that have the word, and how many posts of each have its commonest form."""
    head, spaced = word.encode()[:KEY_BYTES], f" {word}" if is_prefix else f" {word} "
    first, last = (
        int.from_bytes(head.ljust(KEY_BYTES, pad)) for pad in (b"\0", b"\xff" if is_prefix else b"\0")
    )
    by_first_topic: dict[int, list[NDArray[np.uint16]]] = defaultdict(list)
    for block in read_word_blocks(connection, collection, first, last, spaced):
        by_first_topic[block.first_topic] += _read_postings(block, spaced)
    topic_ids, posts = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for first_topic, postings in sorted(by_first_topic.items()):
        numbers, counts = np.concatenate(postings).T
        most = np.zeros(int(numbers.max()) + 1, NUMBER)
        np.maximum.at(most, numbers, counts)
        topic_ids.append(first_topic + (found := np.flatnonzero(most)))
        posts.append(most[found].astype(np.int64))
    return np.concatenate(topic_ids), np.concatenate(posts)


def _read_postings(block: WordBlock, spaced: str) -> Sequence[NDArray[np.uint16]]:
    """Return the postings of each of the block's words that `spaced` matches."""
    starts = np.append(0, np.frombuffer(block.lengths, NUMBER).cumsum(dtype=np.int64))
    postings = np.frombuffer(block.postings, NUMBER).reshape(-1, 2)
    found, place, counted = [], 0, 0
    for match in re.finditer(re.escape(spaced), block.words):
        place, counted = place + block.words.count(" ", counted, match.start()), match.start()
        found.append(postings[starts[place] : starts[place + 1]])
    return found
