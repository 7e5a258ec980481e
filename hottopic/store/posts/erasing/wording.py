"""Taking the words of removed posts out of the names, titles and keywords of topics and sides."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from sqlalchemy import Connection, Row, func, select, update

from hottopic.link import LINK_DAYS
from hottopic.preprocess.cleaning import normalize_text
from hottopic.store.analyses.tables import assignments, topic_sides, topics
from hottopic.store.collections import Collection
from hottopic.store.conditions import is_among
from hottopic.store.posts.tables import stored_posts
from hottopic.store.publishing.evidence import drop_evidence
from hottopic.store.publishing.staleness import mark_pages_stale

WORD = re.compile(r"[^\W_]+")
UNTITLED = "Untitled"
KEYWORDS_IN_NAME = 3
TEXTS_PER_SIDE = 200  # a keyword that none of this many remaining posts has does not describe them
SHORTEST_STEM = 4  # in bytes; a shorter term is part of too many other words


def flatten(text: str) -> str:
    """Return a text's words in lower case, with one space around each."""
    return " " + " ".join(WORD.findall(normalize_text(text).casefold())) + " "


def has_phrase(flat_text: str, flat_phrase: str) -> bool:
    """Outside ASCII a phrase may stand inside a run of letters, since some scripts have no spaces."""
    return (flat_phrase if flat_phrase.isascii() else flat_phrase.strip()) in flat_text


class LostWords:
    """Judges which of a topic's words only the removed posts had.

    Parameters
    ----------
    terms : the terms, and their spellings, that no post of the day has any more.
    other_spellings : those of the terms that remain. They are needed only where the texts are gone.
    """

    def __init__(self, terms: set[str], other_spellings: Iterable[str] | None = None) -> None:
        self.terms = terms
        self.removed_texts: dict[int, list[str]] = defaultdict(list)  # by topic
        self.remaining_texts: dict[int, list[str]] = {}
        self._words = {flatten(term).strip() for term in terms} - {""}
        self._others = (
            None if other_spellings is None else {each.casefold().lstrip("#") for each in other_spellings}
        )
        self._flat: dict[int, tuple[str, str]] = {}

    def are_in(self, topic_id: int, phrase: str) -> bool:
        """Tell whether a phrase, or a word of it, was only the removed posts'."""
        if topic_id not in self._flat:
            removed, remaining = (
                texts.get(topic_id, []) for texts in (self.removed_texts, self.remaining_texts)
            )
            self._flat[topic_id] = flatten(" ".join(removed)), flatten(" ".join(remaining))
        removed_text, remaining_text = self._flat[topic_id]
        flat = flatten(phrase)
        return phrase in self.terms or any(
            not has_phrase(remaining_text, part)
            and (has_phrase(removed_text, part) or self._is_lost(part.strip()))
            for part in (flat, *(f" {word} " for word in flat.split()))
            if part.strip()
        )

    def _is_lost(self, word: str) -> bool:
        if self._others is None or " " in word:
            return word in self._words
        # A word that is no term's usual spelling may be another form of a lost term.
        stems = (stem for stem in self._words if len(stem.encode()) >= SHORTEST_STEM)
        return word not in self._others and (word in self._words or any(stem in word for stem in stems))


def sample_texts(connection: Connection, topic_ids: list[int]) -> dict[int, list[str]]:
    """Return some texts from every side of each topic that has posts."""
    place = func.row_number().over(partition_by=[assignments.c.topic_id, assignments.c.side]).label("place")
    members = (
        select(assignments.c.topic_id, assignments.c.post_key, place)
        .where(is_among(assignments.c.topic_id, topic_ids), assignments.c.is_primary)
        .subquery()
    )
    text = select(stored_posts.c.text).where(stored_posts.c.post_key == members.c.post_key).scalar_subquery()
    sample = select(members.c.topic_id, func.array_agg(text)).where(members.c.place <= TEXTS_PER_SIDE)
    return {
        each: list(filter(None, texts))
        for each, texts in connection.execute(sample.group_by(members.c.topic_id))
    }


def erase_wording(
    connection: Connection,
    collection: Collection,
    day: date,
    topic_ids: list[int],
    keys: list[int],
    lost: LostWords,
) -> None:
    """Rewrite these topics and their sides without the lost words, and without the posts with these keys."""
    removed = set(keys)
    for topic in connection.execute(select(topics).where(is_among(topics.c.topic_id, topic_ids))).all():
        values = _rename(topic, lost)
        centre = [
            pair
            for pair in zip(topic.centre_terms, topic.centre_weights, strict=True)
            if pair[0] not in lost.terms
        ]
        values |= {
            "examples": [key for key in topic.examples if key not in removed],
            "centre_terms": [term for term, _ in centre],
            "centre_weights": [weight for _, weight in centre],
        }
        if topic.title_post in removed or (
            topic.title_post is None and lost.are_in(topic.topic_id, topic.title)
        ):
            values |= {"title": values["name"], "title_post": None}
        if any(getattr(topic, name) != value for name, value in values.items()):
            connection.execute(update(topics).filter_by(topic_id=topic.topic_id).values(values))
    for side in connection.execute(
        select(topic_sides).where(is_among(topic_sides.c.topic_id, topic_ids))
    ).all():
        if (values := _rename(side, lost)) != {"name": side.name, "keywords": side.keywords}:
            connection.execute(
                update(topic_sides).filter_by(topic_id=side.topic_id, side=side.side).values(values)
            )
    drop_evidence(connection, collection, day)
    # The pages of the following week can name this day's topics.
    mark_pages_stale(connection, collection, day, day + timedelta(LINK_DAYS))


def _rename(described: Row[*tuple[object, ...]], lost: LostWords) -> dict[str, object]:
    keywords = [word for word in described.keywords if not lost.are_in(described.topic_id, word)]
    name = described.name
    if lost.are_in(described.topic_id, name):
        name = ", ".join(keywords[:KEYWORDS_IN_NAME]) or UNTITLED
    return {"name": name, "keywords": keywords}
