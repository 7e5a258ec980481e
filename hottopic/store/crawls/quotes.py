"""The posts that topics quote, as their titles and examples. A post with a handle has been looked up."""

from datetime import timedelta

from sqlalchemy import BigInteger, ColumnElement, Connection, any_, case, func, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.posts import ADULT
from hottopic.store.analyses.tables import analyses, assignments, days, topics
from hottopic.store.collections import Collection
from hottopic.store.posts.tables import stored_posts as posts
from hottopic.store.publishing.staleness import mark_pages_stale

LAST_RANK_LOOKED_UP = 200
# An earlier day matters too if this run has ranked it, after a pause or in a backfill.
JUST_RANKED = timedelta(hours=6)


def list_quoted(
    connection: Connection, collection: Collection, platform: str, *, includes_looked_up: bool
) -> list[str]:
    """Return the ids of the platform's posts that recent rankings quote, under any method.

    Those that were looked up before are included only on request, and only for today and yesterday.
    """
    is_due: ColumnElement[bool] = posts.c.handle.is_(None)
    if includes_looked_up:
        is_due |= analyses.c.day >= collection.today() - timedelta(1)
    quoted = select(posts.c.id).where(
        *_join_quotes(collection), topics.c.rank <= LAST_RANK_LOOKED_UP, posts.c.platform == platform, is_due
    )
    return list(connection.scalars(quoted.distinct().order_by("id")))


def list_beside_adult(connection: Connection, collection: Collection, platform: str, most: int) -> list[str]:
    """Return the ids of unchecked posts whose recent topics quote an adult post, best ranks first."""
    tainted = (
        select(topics.c.topic_id, topics.c.rank)
        .where(*_join_quotes(collection), posts.c.restriction == ADULT)
        .distinct()
        .subquery()
    )
    members = (
        select(posts.c.id)
        .join_from(tainted, assignments, assignments.c.topic_id == tainted.c.topic_id)
        .join(posts, posts.c.post_key == assignments.c.post_key)
        .where(posts.c.platform == platform, posts.c.handle.is_(None), posts.c.restriction.is_(None))
        .group_by(posts.c.id)
    )
    return list(connection.scalars(members.order_by(func.min(tainted.c.rank), posts.c.id).limit(most)))


def withhold_quotes(connection: Connection, collection: Collection, platform: str) -> None:
    """Take the platform's posts out of titles and examples, unless they were looked up and may be shown.

    A topic that loses its title is called by its name until the day is ranked again.
    """
    is_unsafe = (posts.c.platform == platform) & (posts.c.handle.is_(None) | posts.c.restriction.is_not(None))
    unsafe = (
        select(topics.c.topic_id, analyses.c.day, func.array_agg(posts.c.post_key).label("post_keys"))
        .where(*_join_quotes(collection), is_unsafe)
        .group_by(topics.c.topic_id, analyses.c.day)
        .subquery()
    )
    example = (
        func.unnest(topics.c.examples).table_valued("post_key", with_ordinality="place").render_derived()
    )
    kept = (
        select(example.c.post_key)
        .where(~(example.c.post_key == any_(unsafe.c.post_keys)))
        .order_by(example.c.place)
    )
    loses_title = topics.c.title_post == any_(unsafe.c.post_keys)
    changed = (
        update(topics)
        .where(topics.c.topic_id == unsafe.c.topic_id)
        .values(
            title=case((loses_title, func.coalesce(topics.c.own_name, topics.c.name)), else_=topics.c.title),
            title_post=case((loses_title, None), else_=topics.c.title_post),
            examples=func.array(kept.correlate(topics, unsafe).scalar_subquery()),
        )
    )
    for day in sorted(set(connection.scalars(changed.returning(unsafe.c.day)))):
        mark_pages_stale(connection, collection, day, day)


def request_ranking(connection: Connection, collection: Collection) -> None:
    """Have the recent days ranked again, as new counts would, which restores their withheld quotes."""
    recent = select(analyses.c.day).where(_is_recent(collection))
    of_days = (days.c.collection_id == collection.collection_id) & days.c.day.in_(recent) & ~days.c.is_pruned
    connection.execute(update(days).where(of_days).values(counts_version=days.c.counts_version + 1))


def sum_versions(connection: Connection, collection: Collection) -> int:
    """Return a number that rises whenever a post changes in a way that can change a ranking."""
    total = func.coalesce(func.sum(days.c.posts_version + days.c.counts_version), 0)
    return connection.execute(
        select(total).where(days.c.collection_id == collection.collection_id)
    ).scalar_one()


def _is_recent(collection: Collection) -> ColumnElement[bool]:
    is_current = analyses.c.day >= collection.today() - timedelta(1)
    is_just_ranked = analyses.c.ranked_at > func.now() - JUST_RANKED
    return (analyses.c.collection_id == collection.collection_id) & (is_current | is_just_ranked)


def _join_quotes(collection: Collection) -> list[ColumnElement[bool]]:
    """Return the conditions that join recent analyses to their topics and to the posts that those quote."""
    quoted = func.array_append(topics.c.examples, topics.c.title_post, type_=ARRAY(BigInteger))
    return [
        _is_recent(collection),
        # Also those that a correction has set aside, since they can come back with their quotes.
        (topics.c.analysis_id == analyses.c.analysis_id)
        | (topics.c.set_aside_from == analyses.c.analysis_id),
        posts.c.post_key == any_(quoted),
    ]
