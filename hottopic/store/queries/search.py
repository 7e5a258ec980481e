"""Full-text search of past stories."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection
from hottopic.store.database import query
from hottopic.store.queries.stories import read_stories

MIN_PREFIX_LETTERS = 4  # a word this long also finds the words that begin with it
MAX_WORDS = 50

# The expressions are those of the two text indexes. Materializing keeps the planner on them.
FIND_STORIES = """
    with found as materialized (
        select analysis_id, story_id, name, posts, rank from topics
        where topic_words(name || ' ' || title, keywords) @@ cast(:wanted as tsquery)
        union all
        select analysis_id, story_id, s.name, s.posts, rank from topic_sides s join topics using (topic_id)
        where topic_words(s.name, s.keywords) @@ cast(:wanted as tsquery))
    select story_id, (array_agg(name order by posts desc, day))[1] as found_in
    from found join current_analyses using (analysis_id)
    where collection_id = :collection_id and story_id notnull
    group by story_id order by sum(posts) desc, max(day) desc, min(rank) limit :limit"""


def search_stories(
    connection: Connection, collection: Collection, words: Sequence[str], limit: int
) -> list[dict[str, Any]]:
    """Return the stories that had all the words in one topic or side, those with the most such posts first.

    Each has the columns of `read_stories`, and `found_in`: the name of its largest match.
    """
    if len(words) > MAX_WORDS:
        raise HottopicError(f"Search for at most {MAX_WORDS} words.")
    phrases = [phrase for word in words if (phrase := _make_phrase(connection, word))]
    if not phrases:
        raise HottopicError("Give a word to search for.")
    matches = query(
        connection,
        FIND_STORIES,
        wanted=" & ".join(phrases),
        collection_id=collection.collection_id,
        limit=limit,
    ).all()
    stories = read_stories(connection, (match.story_id for match in matches))
    return [stories[match.story_id]._asdict() | {"found_in": match.found_in} for match in matches]


def _make_phrase(connection: Connection, word: str) -> str:
    """Return the tsquery for one word as typed. A Chinese word becomes a phrase of its characters."""
    is_prefix = len(word) >= MIN_PREFIX_LETTERS and word[-1].isalpha()
    if len(word) > MIN_PREFIX_LETTERS and word[-1] in "sS":  # so that a plural finds its singular
        word = word[:-1].rstrip("'’")
    phrase = query(
        connection, "select phraseto_tsquery('simple', search_text(:word))::text", word=word
    ).scalar()
    return f"({phrase}{':*' if is_prefix else ''})" if phrase else ""
