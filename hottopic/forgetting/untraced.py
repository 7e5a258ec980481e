"""Forgetting on days that were pruned before traces were kept, where nothing says whose a word is."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, select, update

from hottopic.config.options import Options
from hottopic.intake.unrecorded import find_unchanged, read_again
from hottopic.posts import assign_days, drop_duplicates
from hottopic.preprocess.extract import extract_terms
from hottopic.store.analyses.tables import topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.corrections.applying import corrections_lifted
from hottopic.store.posts.erasing.ranks import drop_topics
from hottopic.store.posts.erasing.terms import PrunedTerms
from hottopic.store.posts.erasing.wording import LostWords, erase_wording, flatten, has_phrase
from hottopic.store.posts.forgetting.bans import Bans, ban_copies, ban_originals
from hottopic.store.posts.forgetting.pruned import list_pruned_days
from hottopic.store.posts.forgetting.targets import Target
from hottopic.store.posts.forgetting.traces import trace_posts
from hottopic.store.posts.imports import list_imports
from hottopic.store.posts.per_post_rows import is_analysis_of_day
from hottopic.store.posts.tables import imports, pruned_days

RARE_TERM_POSTS = 2


def recover_posts(
    connection: Connection, collection: Collection, target: Target, bans: Bans
) -> tuple[dict[date, pa.Table], Bans]:
    """Look for the target in the imported files that still exist.

    Returns its posts and their copies by day, and the bans with those that they add.
    """
    found = defaultdict(list)
    for day, posts in _read_untraced(connection, collection):
        traces = trace_posts(posts)
        is_meant = target.is_meant(traces)
        if not target.names:  # a short id means another post in every file
            is_meant &= traces["has_unique_id"].to_numpy()
        bans |= ban_originals(traces.filter(is_meant))
        if (is_hit := is_meant | bans.find_banned(traces)).any():
            bans |= ban_copies(traces.filter(is_hit))
            found[day].append(posts.filter(is_hit))
    return {day: drop_duplicates(pa.concat_tables(parts)) for day, parts in found.items()}, bans


def _read_untraced(connection: Connection, collection: Collection) -> Iterator[tuple[date, pa.Table]]:
    untraced = select(pruned_days.c.day, pruned_days.c.timezone).filter_by(
        collection_id=collection.collection_id
    )
    if not (zones := dict(connection.execute(untraced.where(pruned_days.c.traces.is_(None))).all())):
        return
    # An import that made no new post cannot have given these days anything.
    for earlier, path in find_unchanged(list_imports(connection, collection, imports.c.new_posts > 0)):
        for posts in read_again(earlier, path):
            days = assign_days(posts, next(iter(zones.values())))  # they were all given one zone
            for day in zones.keys() & days.unique().to_pylist():
                yield day, posts.filter(days.to_numpy() == np.datetime64(day))


def erase_recovered(connection: Connection, collection: Collection, day: date, posts: pa.Table) -> None:
    """Take back the titles that quote these posts, and the terms that no other post can have had."""
    terms = PrunedTerms(connection, collection, day)
    texts = [flatten(text) for text in posts["text"].to_pylist()]
    own = extract_terms(posts, Options(adult_posts=True)).count_posts()
    by_term = dict(zip(own.vocabulary.to_pylist(), own.posts_with_term.tolist(), strict=True))
    theirs = np.array([by_term.get(term, 0) for term in terms.terms], np.int64)
    # The day was preprocessed by another release, so its rare terms are also looked for as they were spelled.
    together = "".join(texts)
    for place in np.flatnonzero((theirs == 0) & (terms.posts_with_term <= len(texts))).tolist():
        if (spelling := flatten(terms.spellings[place])).strip() and has_phrase(together, spelling):
            theirs[place] = sum(has_phrase(text, spelling) for text in texts)
    with corrections_lifted(connection, collection, day, is_forgetting=True):
        drop_topics(connection, _find_own_topics(connection, collection, day, texts))
        _erase(connection, collection, day, terms, theirs >= terms.posts_with_term, together)


def _find_own_topics(
    connection: Connection, collection: Collection, day: date, texts: list[str]
) -> list[int]:
    """Return the topics that were made of these flattened texts: as many hold the title as it had posts."""
    small_enough = select(topics.c.topic_id, topics.c.title, topics.c.posts).where(
        is_analysis_of_day(topics.c.analysis_id, collection, day), topics.c.posts <= len(texts)
    )
    return [
        topic_id
        for topic_id, title, posts in connection.execute(small_enough)
        if (words := flatten(title).strip()) and sum(words in text for text in texts) >= posts
    ]


def erase_all_quotes(connection: Connection, collection: Collection) -> None:
    """Take back every title and every rare term of the untraced days, whoever wrote them."""
    for day in list_pruned_days(connection, collection, with_traces=False):
        terms = PrunedTerms(connection, collection, day)
        with corrections_lifted(connection, collection, day):
            _erase(connection, collection, day, terms, terms.posts_with_term <= RARE_TERM_POSTS, None)


def _erase(
    connection: Connection,
    collection: Collection,
    day: date,
    terms: PrunedTerms,
    is_lost: np.ndarray,
    texts: str | None,
) -> None:
    """Blank the lost terms, and replace the titles that stand in the flattened texts, or all titles."""
    lost = LostWords(terms.subtract(0, terms.posts_with_term * is_lost), terms.spellings)
    is_of_day = is_analysis_of_day(topics.c.analysis_id, collection, day)
    titles = connection.execute(select(topics.c.topic_id, topics.c.title).where(is_of_day)).all()
    erase_wording(connection, collection, day, [topic_id for topic_id, _ in titles], [], lost)
    # A title may end in the middle of a word.
    flat_titles = {topic_id: flatten(title).strip() for topic_id, title in titles}
    quoting = [
        topic_id for topic_id, title in flat_titles.items() if texts is None or (title and title in texts)
    ]
    connection.execute(update(topics).where(is_among(topics.c.topic_id, quoting)).values(title=topics.c.name))
