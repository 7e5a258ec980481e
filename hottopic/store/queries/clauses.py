"""The joins, conditions and types that several queries share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from sqlalchemy import BigInteger, ColumnElement, Row, any_, case, cast, literal
from sqlalchemy.dialects.postgresql import ARRAY

from hottopic.store.analyses.tables import analyses, shown_analyses, topics
from hottopic.store.posts.tables import stored_posts

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

SHOWN_TOPICS = shown_analyses.join(topics, topics.c.analysis_id == analyses.c.analysis_id)
IS_QUOTABLE = stored_posts.c.restriction.is_(None)

# A post can be restricted after its day was ranked, so a title is checked whenever it is read.
_title_post = stored_posts.alias("title_post")
_IS_TITLE_RESTRICTED = (
    _title_post.select()
    .with_only_columns(_title_post.c.restriction.is_not(None))
    .where(_title_post.c.post_key == topics.c.title_post)
    .correlate(topics)
    .scalar_subquery()
)
QUOTABLE_TITLE = case((_IS_TITLE_RESTRICTED, topics.c.name), else_=topics.c.title).label("title")
QUOTABLE_TITLE_POST = case((_IS_TITLE_RESTRICTED, None), else_=topics.c.title_post).label("title_post")


def is_among(column: ColumnElement[Any], ids: Iterable[int | None]) -> ColumnElement[bool]:
    """Like `in_`, but with one array parameter, since a statement takes at most 65,535 parameters."""
    return column == any_(cast(literal(list(ids), ARRAY(BigInteger)), ARRAY(BigInteger)))
