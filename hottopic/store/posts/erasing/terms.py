"""Taking posts out of a day's term counts, and out of the products that its stages hand on."""

from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from sqlalchemy import Connection, select, update

from hottopic.preprocess.terms import Terms
from hottopic.store.analyses.tables import day_terms, of_day, steps
from hottopic.store.analyses.term_counts import load_terms, save_term_counts
from hottopic.store.bulk import pack, unpack
from hottopic.store.collections import Collection
from hottopic.store.database import fetch_bulky


def load_bags(connection: Connection, collection: Collection, day: date) -> tuple[np.ndarray, Terms] | None:
    """Return the keys of the posts that the day was last preprocessed with, and their terms."""
    output = select(steps.c.output).where(of_day(steps, collection, day), steps.c.step == "preprocess")
    for (packed,) in fetch_bulky(connection, output):
        bags = unpack(packed)
        return bags["post_key"].to_numpy(), load_terms(connection, collection, day, bags)
    return None


def erase_terms(connection: Connection, collection: Collection, day: date, keys: list[int]) -> set[str]:
    """Count the day's terms without these posts. Returns those that only they had, and their spellings."""
    if not (loaded := load_bags(connection, collection, day)):
        return set()
    post_keys, terms = loaded
    rest = terms.counts[~np.isin(post_keys, keys)]
    is_lost = pa.array(replace(terms, counts=rest).count_posts().posts_with_term == 0)
    # A lost word is blanked rather than dropped, since stored vectors know words by their place.
    blanked = Terms(rest, pc.if_else(is_lost, "", terms.vocabulary), pc.if_else(is_lost, "", terms.spellings))
    made_from = select(day_terms.c.fingerprint, day_terms.c.posts_version).where(
        of_day(day_terms, collection, day)
    )
    save_term_counts(connection, collection, day, blanked, *connection.execute(made_from).one())
    lost = {*terms.vocabulary.filter(is_lost).to_pylist(), *terms.spellings.filter(is_lost).to_pylist()}
    return lost - {""}


def erase_from_steps(connection: Connection, collection: Collection, day: date, keys: list[int]) -> None:
    """Drop these posts' rows from what the day's stages have stored for the next."""
    is_of_day = of_day(steps, collection, day)
    outputs = select(steps.c.method, steps.c.step, steps.c.output).where(
        is_of_day, steps.c.output.is_not(None)
    )
    for method, step, packed in fetch_bulky(connection, outputs):
        output = unpack(packed)
        rest = pack(output.filter(~np.isin(output["post_key"], keys)))
        connection.execute(
            update(steps).where(is_of_day).filter_by(method=method, step=step).values(output=rest)
        )


class PrunedTerms:
    """The term counts of a day whose posts are gone, so that they can only be counted down."""

    def __init__(self, connection: Connection, collection: Collection, day: date) -> None:
        self._connection, self._is_of_day = connection, of_day(day_terms, collection, day)
        columns = select(day_terms.c.terms, day_terms.c.spellings, day_terms.c.posts_with_term)
        rows = fetch_bulky(connection, columns.where(self._is_of_day))
        self.terms, self.spellings, counts = rows[0] if rows else ([], [], [])
        self.posts_with_term = np.array(counts, np.int64)

    def subtract(self, posts: int, posts_with_term: NDArray[np.integer]) -> set[str]:
        """Take out some posts, given how many of them had each term. Returns the words that only they had."""
        self.posts_with_term = (self.posts_with_term - posts_with_term).clip(min=0)
        lost = set()
        for place in np.flatnonzero(self.posts_with_term == 0).tolist():
            lost |= {self.terms[place], self.spellings[place]}
            self.terms[place] = self.spellings[place] = ""
        self._connection.execute(
            update(day_terms)
            .where(self._is_of_day)
            .values(terms=self.terms, spellings=self.spellings, posts_with_term=self.posts_with_term.tolist())
            .values(posts=day_terms.c.posts - posts)
        )
        return lost - {""}
