"""Choosing the posts whose engagement is worth asking for."""

from datetime import date

from sqlalchemy import Connection

from hottopic.store.collections import Collection
from hottopic.store.database import query


def sample_leading_topics(
    connection: Connection, collection: Collection, day: date, platform: str, topics: int, posts_each: int
) -> list[str]:
    """Return the ids of a fair sample from each leading topic: the same ones whenever it is asked."""
    rows = query(
        connection,
        """select id from (
               select p.id, row_number() over (partition by t.topic_id order by md5(p.id)) as place
               from topic_posts t join stored_posts p using (post_key)
               where t.collection = :collection and t.day = :day and t.rank <= :topics
                 and t.is_primary and p.platform = :platform
           ) shuffled where place <= :posts_each order by id""",
        collection=collection.name,
        day=day,
        platform=platform,
        topics=topics,
        posts_each=posts_each,
    )
    return list(rows.scalars())
