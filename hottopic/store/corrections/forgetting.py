"""Taking out of the analyst's names the words and account names that only forgotten posts had."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sqlalchemy import Connection, case, func, select, union, update

from hottopic.store.analyses.tables import analyses, day_terms, topics
from hottopic.store.collections import Collection
from hottopic.store.corrections.records import list_corrections
from hottopic.store.corrections.tables import story_corrections
from hottopic.store.posts.tables import stored_posts
from hottopic.store.publishing.staleness import mark_pages_stale

BLANK = "…"


@contextmanager
def names_erased(connection: Connection, collection: Collection, day: date) -> Iterator[None]:
    """Blank the words that the block takes from a day, if no other day of the collection has them."""
    names = {each.name for each in list_corrections(connection, collection.collection_id) if each.name}
    before = _find_used(connection, collection, "\n".join(names), day)
    yield
    lost = before - _find_used(connection, collection, "\n".join(before), day)
    lost -= _find_used(connection, collection, "\n".join(lost), None)
    if not lost:
        return
    # Outside ASCII a word may stand inside a run of letters, since some scripts have no spaces.
    patterns = (
        rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])" if word.isascii() else re.escape(word)
        for word in sorted(lost, key=len, reverse=True)
    )
    pattern = re.compile(f"[#@]?(?:{'|'.join(patterns)})", re.IGNORECASE)
    own = {"collection_id": collection.collection_id}
    is_own = topics.c.analysis_id.in_(select(analyses.c.analysis_id).filter_by(**own))
    for name in names:
        if (blanked := pattern.sub(BLANK, name)) != name:
            connection.execute(update(story_corrections).filter_by(name=name, **own).values(name=blanked))
            renamed = update(topics).where(is_own, topics.c.own_name.is_not(None), topics.c.name == name)
            title = case((topics.c.own_title.is_not(None), blanked), else_=topics.c.title)
            connection.execute(renamed.values(name=blanked, title=title))
            mark_pages_stale(connection, collection)


def _find_used(connection: Connection, collection: Collection, text: str, day: date | None) -> set[str]:
    """Return the spellings of terms and the accounts, of one day or of all, that stand in the text."""
    if not text:
        return set()
    scope = {"collection_id": collection.collection_id} | ({"day": day} if day else {})
    columns = func.unnest(day_terms.c.spellings), stored_posts.c.author, stored_posts.c.handle
    tables = day_terms, stored_posts, stored_posts
    written = union(
        *(
            select(column.label("word")).select_from(table).filter_by(**scope)
            for column, table in zip(columns, tables, strict=True)
        )
    ).subquery()
    word = func.ltrim(written.c.word, "#@")
    found = select(word).where(word != "", func.strpos(func.lower(text), func.lower(word)) > 0)
    return {each.lower() for each in connection.scalars(found)}
