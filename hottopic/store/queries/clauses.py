"""The joins, conditions and types that several queries share."""

from typing import Any, TypeAlias

from sqlalchemy import Row, case

from hottopic.store.analyses.tables import analyses, shown_analyses, topics
from hottopic.store.posts.tables import stored_posts

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

SHOWN_TOPICS = shown_analyses.join(topics, topics.c.analysis_id == analyses.c.analysis_id)
IS_QUOTABLE = stored_posts.c.restriction.is_(None)
# A Bluesky post has a handle once it has been checked for labels that forbid showing it.
IS_CHECKED = stored_posts.c.platform.is_distinct_from("bluesky") | stored_posts.c.handle.is_not(None)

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
