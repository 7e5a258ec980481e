"""Limiting all that a transaction reads to the posts with one value of a kept column.

PostgreSQL looks for a name among the session's temporary relations first. So narrowed copies under the
names of the real tables make every query of a report see only those posts, with no change to any of them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from psycopg import sql
from sqlalchemy import Connection

from hottopic.store.analyses.tables import topics
from hottopic.store.collections import Collection
from hottopic.store.database import open_cursor, query, transaction

EXAMPLES = 5
# A hot topic stays hot with this many of the posts, if they have this much of their usual share in it.
MIN_HOT_POSTS = 3
MIN_HOT_SHARE = 0.5

# Each statement still finds the real table of the name that it creates, and the copies made before it.
NARROWING = """
create temp table restricted_texts as
select text from stored_posts
where collection_id = {collection} and day between {first} and {last} and restriction notnull;

create temp view stored_posts as
select * from stored_posts where collection_id = {collection} and fields::jsonb ->> {field} = any({values});

create temp table narrowed_days as
select d.day, count(p.post_key)::integer as posts, count(distinct p.author)::integer as authors,
       count(p.post_key)::float / greatest(d.posts, 1) as share
from days d left join stored_posts p using (collection_id, day)
where d.collection_id = {collection} and d.day between {first} and {last} group by d.day, d.posts;

create temp table days as select * from days where collection_id = {collection};
update days d set posts = n.posts from narrowed_days n where n.day = d.day;
create temp table analyses as select * from analyses where collection_id = {collection};
update analyses a set authors = n.authors from narrowed_days n where n.day = a.day and a.authors notnull;

create temp table members as
select t.topic_id, m.side, p.post_key, p.author, n.share as day_share,
       coalesce(p.reposts::numeric, 0) + coalesce(p.replies, 0) + coalesce(p.likes, 0) as engagement,
       num_nonnulls(p.reposts, p.replies, p.likes) > 0 as has_counts,
       array_position(t.examples, p.post_key) as example,
       -- A repost, a quote or a copy could give a restricted post's words away.
       num_nonnulls(p.restriction, p.repost_of, p.quote_of) = 0
           and (p.platform is distinct from 'bluesky' or p.handle notnull)  -- or else it is unchecked
           and p.text not in (select text from restricted_texts) as is_quotable
from narrowed_days n join analyses a using (day) join topics t using (analysis_id)
join assignments m using (topic_id) join stored_posts p using (post_key, day) where m.is_primary;

create temp table narrowed_topics as select * from topics where topic_id in (select topic_id from members);
update narrowed_topics t set
    posts = m.posts, authors = case when t.authors notnull then m.authors end, engagement = m.engagement,
    heat = t.heat * m.posts / t.posts, influence = t.influence * m.posts / t.posts,
    is_hot = t.is_hot and m.posts >= greatest({min_hot_posts}, {min_hot_share} * m.day_share * t.posts),
    examples = coalesce(m.examples[:{examples}], array[]::bigint[]),
    title = case when t.title_post = any(m.post_keys) then t.title else t.name end,
    title_post = case when t.title_post = any(m.post_keys) then t.title_post end,
    headline_id = null
from (select topic_id, count(*) as posts, count(distinct author) as authors, min(day_share) as day_share,
             case when bool_or(has_counts) then least(sum(engagement), 2 ^ 62) end as engagement,
             array_agg(post_key) as post_keys,
             array_agg(post_key order by example, engagement desc, post_key)
                 filter (where example notnull or is_quotable) as examples
      from members group by topic_id) m
where m.topic_id = t.topic_id;
update narrowed_topics t set rank = n.rank, size_rank = n.size_rank, influence_rank = n.influence_rank
from (select topic_id,
             row_number() over (partition by analysis_id order by is_hot desc, heat desc, rank) as rank,
             row_number() over (partition by analysis_id order by posts desc, rank) as size_rank,
             row_number() over (partition by analysis_id order by influence desc, rank) as influence_rank
      from narrowed_topics) n
where n.topic_id = t.topic_id;

-- Other days only tell when a story began and what it is called.
create temp view topics as
select {topic_columns}, title, title_post from narrowed_topics union all
select {topic_columns}, name, null from topics
where analysis_id in (select analysis_id from analyses where day not between {first} and {last});

create temp table topic_sides as
select * from topic_sides where (topic_id, side) in (select topic_id, side from members);
update topic_sides s set posts = m.posts, authors = case when s.authors notnull then m.authors end
from (select topic_id, side, count(*) as posts, count(distinct author) as authors
      from members group by 1, 2) m
where (m.topic_id, m.side) = (s.topic_id, s.side);

create temp view day_terms as select * from day_terms where false;
create temp view topic_evidence as select * from topic_evidence where false;
create temp view raised_alerts as select * from raised_alerts where false;
create temp view post_densities as select * from post_densities where false;
analyze days, analyses, narrowed_topics;
"""
VIEWS_OF_TOPICS = ("hot_topics", "stories")


@contextmanager
def narrowable_snapshot() -> Iterator[Connection]:
    """Like `snapshot`, but `narrow` may be called in it. All that it writes is rolled back."""
    with transaction() as connection:
        query(connection, "set transaction isolation level repeatable read; set local jit = off")
        savepoint = connection.begin_nested()
        yield connection
        savepoint.rollback()


def narrow(
    connection: Connection, collection: Collection, first: date, last: date, field: str, values: list[str]
) -> None:
    """From now on, show the topics of these days with only the posts that have one of the values."""
    definitions = [
        query(connection, "select pg_get_viewdef(cast(:view as regclass))", view=view).scalar_one()
        for view in VIEWS_OF_TOPICS
    ]
    # A view's definition takes no parameters, so psycopg quotes the values.
    statements = sql.SQL(NARROWING).format(
        collection=collection.collection_id,
        first=first,
        last=last,
        field=field,
        values=values,
        examples=EXAMPLES,
        min_hot_posts=MIN_HOT_POSTS,
        min_hot_share=MIN_HOT_SHARE,
        topic_columns=sql.SQL(", ").join(
            sql.Identifier(each.name) for each in topics.c if each.name not in ("title", "title_post")
        ),
    )
    cursor = open_cursor(connection)
    cursor.execute(statements)
    for view, definition in zip(VIEWS_OF_TOPICS, definitions, strict=True):
        cursor.execute(f"create temp view {view} as {definition}".encode())
