"""Full-text search of past stories."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query
from hottopic.store.queries.stories import read_stories

MIN_PREFIX_LETTERS = 4  # a word this long also finds the words that begin with it
MAX_MATCHES = 5000  # topics that match by their posts, which bounds the time that a very common word takes

# The expressions are those of the three text indexes. Materializing, and "+ 0", keep the planner on them.
FIND_STORIES = """
    with in_posts as materialized (
        select topic_id, min_posts from topic_post_words
        where array_to_tsvector(string_to_array(words, ' ')) @@ cast(:in_posts as tsquery)
          and collection_id + 0 = :collection_id),
    described as materialized (
        select topic_id, name, posts from topics
        where topic_words(name || ' ' || title, keywords) @@ cast(:described as tsquery)
        union all
        select topic_id, name, posts from topic_sides
        where topic_words(name, keywords) @@ cast(:described as tsquery)),
    found as (
        select topic_id, name, posts, true as is_described from described
        union all
        (select topic_id, null, max(min_posts), false from in_posts
         group by topic_id order by 3 desc, topic_id desc limit :most))
    select story_id,
           (array_agg(coalesce(f.name, t.name) order by is_described desc, f.posts desc, day))[1] as found_in,
           not bool_or(is_described) as is_only_in_posts
    from found f join topics t using (topic_id) join current_analyses using (analysis_id)
    where collection_id = :collection_id and story_id notnull
    group by story_id order by max(f.posts) desc, sum(f.posts) desc, max(day) desc, min(rank) limit :limit"""


def search_stories(
    connection: Connection,
    collection: Collection,
    words: Sequence[str],
    post_words: Sequence[tuple[str, bool]],
    limit: int,
) -> list[dict[str, Any]]:
    """Return the stories that had all the words in one topic or side, those with the most such posts first.

    Each has the columns of `read_stories`, `found_in` (the name of its best match) and `is_only_in_posts`.

    Parameters
    ----------
    connection : a snapshot.
    collection : whose stories to search.
    words : as typed; they are looked for in names, titles and keywords.
    post_words : the same as the index of posts spells them, each with whether it is a prefix.
    limit : how many stories.
    """
    # A scan would parse every topic's words. It is ruled out, since a new table has no statistics.
    query(connection, "set local enable_seqscan = off")
    matches = query(
        connection,
        FIND_STORIES,
        described=" & ".join(filter(None, (_make_phrase(connection, word) for word in words))),
        in_posts=" & ".join(f"'{word}'{':*' if is_prefix else ''}" for word, is_prefix in post_words),
        collection_id=collection.collection_id,
        most=MAX_MATCHES,
        limit=limit,
    ).all()
    stories = read_stories(connection, (match.story_id for match in matches))
    return [stories[match.story_id]._asdict() | match._asdict() for match in matches]


def _make_phrase(connection: Connection, word: str) -> str:
    """Return the tsquery for one word as typed. A Chinese word becomes a phrase of its characters."""
    is_prefix = len(word) >= MIN_PREFIX_LETTERS and word[-1].isalpha()
    if len(word) > MIN_PREFIX_LETTERS and word[-1] in "sS":  # so that a plural finds its singular
        word = word[:-1].rstrip("'’")
    phrase = query(
        connection, "select phraseto_tsquery('simple', search_text(:word))::text", word=word
    ).scalar()
    return f"({phrase}{':*' if is_prefix else ''})" if phrase else ""
