"""Looking up past stories."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from hottopic.errors import HottopicError
from hottopic.store.collections import Collection
from hottopic.store.database import query

PREFIX_LETTERS = 4  # a word this long also finds longer ones
MOST_WORDS = 50


def search_stories(
    connection: Connection, collection: Collection, words: Sequence[str], limit: int
) -> list[dict[str, Any]]:
    """Return the stories that had all the words in one day's title and keywords, the largest first."""
    if len(words) > MOST_WORDS:
        raise HottopicError(f"Search for at most {MOST_WORDS} words.")
    phrases = [phrase for word in words if (phrase := _make_phrase(connection, word))]
    if not phrases:
        raise HottopicError("Give a word to search for.")
    # The title is one that matched, since a story's latest may be about something else by now.
    matches = query(
        connection,
        """with found as materialized (
               select analysis_id, story_id, title, posts, rank from topics
               where topic_words(title, keywords) @@ cast(:wanted as tsquery))
           select story_id, (array_agg(title order by posts desc, day desc))[1] as title
           from found join current_analyses using (analysis_id)
           where collection_id = :collection_id and story_id notnull
           group by story_id order by sum(posts) desc, max(day) desc, min(rank) limit :limit""",
        wanted=" & ".join(phrases),
        collection_id=collection.collection_id,
        limit=limit,
    ).all()
    # Asked apart: in a join, PostgreSQL sums up every story before it picks these.
    rows = query(
        connection,
        "select * from stories where story_id = any(cast(:ids as bigint[]))",
        ids=[match.story_id for match in matches],
    )
    stories = {row["story_id"]: row for row in rows.mappings()}
    return [{**stories[match.story_id], "title": match.title} for match in matches]


def _make_phrase(connection: Connection, word: str) -> str:
    """Return the text search query for one word as typed, which in Chinese is a run of characters."""
    is_prefix = len(word) >= PREFIX_LETTERS and word[-1].isalpha()
    if len(word) > PREFIX_LETTERS and word[-1] in "sS":  # so that a plural finds its singular
        word = word[:-1].rstrip("'’")
    phrase = query(
        connection, "select phraseto_tsquery('simple', search_text(:word))::text", word=word
    ).scalar()
    return f"({phrase}{':*' if is_prefix else ''})" if phrase else ""


def list_story_days(connection: Connection, story_id: int) -> list[dict[str, Any]]:
    """Return the story's topic on each of its days, the earliest first. An id is unique among collections."""
    rows = query(
        connection,
        """select collection, day, rank, is_hot, status, topic_id, title, keywords, posts, authors, engagement
           from hot_topics where story_id = :story_id order by day""",
        story_id=story_id,
    )
    if days := [dict(row) for row in rows.mappings()]:
        return days
    raise HottopicError(f"There is no story {story_id}. Find one with: hottopic search WORDS")


def list_topic_posts(connection: Connection, topic_id: int, limit: int) -> list[dict[str, Any]]:
    """Return the topic's examples, and after them the posts that drew the most attention."""
    rows = query(
        connection,
        """select p.id, p.created_at, p.author, p.text, p.url, p.reposts, p.replies, p.likes
           from topics t join assignments m using (topic_id) join stored_posts p using (post_key)
           where topic_id = :topic_id and m.is_primary
           order by array_position(t.examples, post_key),
                    coalesce(reposts::numeric, 0) + coalesce(replies, 0) + coalesce(likes, 0) desc,
                    created_at, id
           limit :limit""",
        topic_id=topic_id,
        limit=limit,
    )
    return [dict(row) for row in rows.mappings()]
