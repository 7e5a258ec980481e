"""Full-text search of past stories."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky, forbid_scans, query
from hottopic.store.publishing.tables import word_blocks
from hottopic.store.queries.stories import read_stories

MAX_MATCHES = 5000  # topics of each kind of match, which bounds the time that a very common word takes

# The expressions are those of the two text indexes. Materializing keeps the planner on them.
FIND_STORIES = """
    with described as materialized (
        select topic_id, analysis_id, name, posts from topics
        where topic_words(name || ' ' || title, keywords) @@ cast(:described as tsquery)
        union all
        select topic_id, analysis_id, s.name, s.posts from topic_sides s join topics using (topic_id)
        where topic_words(s.name, s.keywords) @@ cast(:described as tsquery)),
    found as (
        (select topic_id, name, posts, true as is_described from described
         where analysis_id in (select analysis_id from analyses where collection_id = :collection_id)
         order by posts desc, topic_id desc limit :most)
        union all
        select topic_id, null, posts, false
        from unnest(cast(:topic_ids as bigint[]), cast(:posts as integer[])) in_posts (topic_id, posts))
    select story_id,
           (array_agg(coalesce(f.name, t.name) order by is_described desc, f.posts desc, day))[1] as found_in,
           not bool_or(is_described) as is_only_in_posts,
           coalesce(sum(f.posts) filter (where not is_described), 0) as matching_posts
    from found f join topics t using (topic_id) join current_analyses using (analysis_id)
    where collection_id = :collection_id and story_id notnull
    group by story_id order by max(f.posts) desc, sum(f.posts) desc, max(day) desc, min(rank) limit :limit"""


class WordBlock(NamedTuple):
    first_topic: int
    words: str
    lengths: bytes
    postings: bytes


def read_word_blocks(
    connection: Connection, collection: Collection, first_key: int, last_key: int, part: str
) -> list[WordBlock]:
    """Return the blocks that reach into a range of keys, and have `part` among their words."""
    found = select(*word_blocks.c[WordBlock._fields]).where(
        word_blocks.c.collection_id == collection.collection_id,
        word_blocks.c.last_key >= first_key,
        word_blocks.c.first_key <= last_key,
        func.strpos(word_blocks.c.words, part) > 0,
    )
    return list(starmap(WordBlock, fetch_bulky(connection, found)))


def match_stories(
    connection: Connection,
    collection: Collection,
    words: Sequence[tuple[str, bool]],
    in_posts: Mapping[int, int],
    limit: int,
) -> list[dict[str, Any]]:
    """Return the stories that had all the words in one topic or side, those with the most such posts first.

    Each has the columns of `read_stories`, `found_in` (the name of its best match), `is_only_in_posts`, and
    `matching_posts`: on the days that had all the words, the posts with the rarest of them.

    Parameters
    ----------
    connection : a snapshot.
    collection : whose stories to search.
    words : to look for in names, titles and keywords, each with whether it is a prefix.
    in_posts : the topics whose posts have the words, each with its number of such posts.
    limit : how many stories.
    """
    forbid_scans(connection)  # a scan would parse every topic's words
    matches = query(
        connection,
        FIND_STORIES,
        described=" & ".join(filter(None, (_make_phrase(connection, *word) for word in words))),
        topic_ids=list(in_posts),
        posts=list(in_posts.values()),
        collection_id=collection.collection_id,
        most=MAX_MATCHES,
        limit=limit,
    ).all()
    stories = read_stories(connection, (match.story_id for match in matches))
    return [stories[match.story_id]._asdict() | match._asdict() for match in matches]


def _make_phrase(connection: Connection, word: str, is_prefix: bool) -> str:
    """Return the tsquery for one word. A Chinese word becomes a phrase of its characters."""
    phrase = query(
        connection, "select phraseto_tsquery('simple', search_text(:word))::text", word=word
    ).scalar()
    return f"({phrase}{':*' if is_prefix else ''})" if phrase else ""
