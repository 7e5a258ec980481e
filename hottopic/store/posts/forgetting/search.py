"""Looking through stored and pruned posts for those whose traces pass a test."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from hottopic.store.analyses.tables import days
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.credits import MAY_CREDIT
from hottopic.store.posts.forgetting.pruned import load_traces
from hottopic.store.posts.forgetting.traces import Digests, digest_in_sql, trace_posts
from hottopic.store.posts.loading import ROW_SCHEMA

HAS_AT_SIGN = "(strpos(text, '@') > 0 or strpos(text, '＠') > 0)"  # far cheaper than a regular expression
START_CHARACTERS = 12
NAMING_COLUMNS = "author, handle, original_author, id, repost_of, quote_of"
POSTS_PER_QUERY = 500_000  # days are searched together up to this size, which bounds the memory
_OWN_COLUMNS = [name for name in ROW_SCHEMA.names if name not in ("day", "text")]
POSTS_AND_VERSIONS = f"""(
    select collection_id, day, text, {", ".join(_OWN_COLUMNS)} from stored_posts
    union all
    select p.collection_id, p.day, case when has_same_text then p.text else v.text end,
           {", ".join(f"v.{name}" for name in _OWN_COLUMNS)}
    from stored_posts p join post_versions v using (post_key)) posts"""


@dataclass(frozen=True)
class Hits:
    """Some posts of one collection that were found."""

    collection: Collection
    traces: pa.Table  # with `post_key` and `day`
    posts: pa.Table | None  # None if they were pruned

    def filter(self, is_kept: NDArray[np.bool_]) -> "Hits":
        posts = None if self.posts is None else self.posts.filter(is_kept)
        return Hits(self.collection, self.traces.filter(is_kept), posts)

    @property
    def keys(self) -> list[int]:
        return self.traces["post_key"].to_pylist()

    def list_values(self, column: str) -> list[str]:
        return [] if self.posts is None else self.posts[column].drop_null().to_pylist()


@dataclass(frozen=True)
class Candidates:
    """SQL that picks the stored posts which are worth tracing. It may pick too many, but never too few."""

    condition: str
    values: dict[str, object] = field(default_factory=dict)

    def __or__(self, other: "Candidates") -> "Candidates":
        return Candidates(f"{self.condition} or {other.condition}", self.values | other.values)


NO_POSTS = Candidates("false")


def naming(names: Iterable[str]) -> Candidates:
    """Pick the posts that have one of the names in a column of names or ids, or after a credit."""
    # The id of a Mastodon post holds the name apart from its server, and a credit may leave the server out.
    choices = "|".join(_ignore_case(name.removeprefix("@").partition("@")[0]) for name in names)
    return Candidates(
        f"concat_ws(' ', {NAMING_COLUMNS}) ~* %(names)s or ({HAS_AT_SIGN} and text ~* %(credit)s)",
        {"names": choices, "credit": f"{MAY_CREDIT}({choices})"},
    )


def crediting_anybody() -> Candidates:
    return Candidates(f"{HAS_AT_SIGN} and text ~ %(any_credit)s", {"any_credit": MAY_CREDIT})


def repeating(texts: Iterable[str]) -> Candidates:
    """Pick the posts in which one of the texts begins, at their own start or after an @name."""
    starts, mentions = set(), set()
    for text in texts:
        start, _, rest = text.partition("@")
        if start:
            starts.add(start[:START_CHARACTERS])
        else:  # a reply is known by its first mention, since all replies begin alike
            mentions.add(rest.partition("@")[0][:START_CHARACTERS])
    begins = f"left({{}}, {START_CHARACTERS}) in (select unnest(%({{}})s::text[]))".format
    after_name = begins(r"regexp_replace(piece, '^[^\s:：]*[\s:：]*', '')", "starts")
    return Candidates(
        f"""{begins("split_part(text, '@', 1)", "starts")} or (strpos(text, '@') > 0 and exists (
                select from unnest(string_to_array(text, '@')) piece
                where {after_name} or {begins("piece", "mentions")}))""",
        {"starts": sorted(starts), "mentions": sorted(mentions)},
    )


def hashing_to(digests: Digests, *columns: str) -> Candidates:
    """Pick the posts with one of the digests in a column. Of a pruned post, nothing else is known."""
    if not len(digests):
        return NO_POSTS
    name = "_".join(columns)
    condition = " or ".join(
        f"{digest_in_sql(column)} in (select unnest(%({name})s::bigint[]))" for column in columns
    )
    return Candidates(condition, {name: np.unique(digests).tolist()})


def sharing(hits: list[Hits], column: str, *columns: str) -> Candidates:
    """Pick the posts that have, in one of the `columns`, what a hit has in `column`."""
    of_pruned = [each.traces[column].to_numpy() for each in hits if each.posts is None]
    by_digest = hashing_to(np.concatenate([np.zeros(0, np.int64), *of_pruned]), *columns)
    if not (written := {value for each in hits for value in each.list_values(column)}):
        return by_digest
    # Comparing the values is several times as fast as hashing each row.
    name, fold = "_".join(["written", *columns]), """lower(ltrim({}, '@') collate "default")""".format
    values = f"select {fold('value')} from unnest(%({name})s::text[]) value"
    condition = " or ".join(f"{fold(each)} in ({values})" for each in columns)
    return by_digest | Candidates(condition, {name: sorted(written)})


def _ignore_case(name: str) -> str:
    """PostgreSQL knows the case of letters outside ASCII only in some locales."""

    def spell(letter: str) -> str:
        forms = {form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1}
        return re.escape(letter) if letter.isascii() else f"[{''.join(sorted(forms))}]"

    return "".join(map(spell, name))


def search_posts(
    connection: Connection,
    collections: list[Collection],
    candidates: Candidates,
    test: Callable[[pa.Table], NDArray[np.bool_]],
    has_versions: bool = True,
) -> Iterator[Hits]:
    """Yield the hits, if there are any.

    Parameters
    ----------
    test : is given traces, with `post_key` and `day`.
    has_versions : whether a post also counts if only another version of it passes, such as its text before
        an edit. It may then be among the hits several times.
    """
    rows = POSTS_AND_VERSIONS if has_versions else "stored_posts"
    source = (
        f"{rows} where collection_id = %(collection_id)s and day = any(%(days)s) and ({candidates.condition})"
    )
    for collection in collections:
        of_collection = {"collection_id": collection.collection_id}
        for group in _group_days(connection, collection):
            if (traces := load_traces(connection, collection, group)) is not None:
                yield from narrow([Hits(collection, traces, None)], test)
            posts = copy_out(connection, ROW_SCHEMA, source, days=group, **of_collection, **candidates.values)
            if len(posts):
                traces = trace_posts(posts).append_column("post_key", posts["post_key"])
                yield from narrow([Hits(collection, traces.append_column("day", posts["day"]), posts)], test)


def narrow(hits: Iterable[Hits], test: Callable[[pa.Table], NDArray[np.bool_]]) -> list[Hits]:
    """Keep the posts whose traces pass the test."""
    return [each.filter(is_hit) for each in hits if (is_hit := test(each.traces)).any()]


def join_hits(hits: Iterable[Hits]) -> list[Hits]:
    """Return the same posts in as few parts as can hold them."""
    parts = defaultdict(list)
    for each in hits:
        parts[each.collection.name, each.posts is None].append(each)
    return [
        Hits(
            alike[0].collection,
            pa.concat_tables(each.traces for each in alike),
            None if is_pruned else pa.concat_tables(each.posts for each in alike),
        )
        for (_, is_pruned), alike in parts.items()
    ]


def _group_days(connection: Connection, collection: Collection) -> list[list[date]]:
    group = func.sum(days.c.posts).over(order_by=days.c.day) // POSTS_PER_QUERY
    listed = select(days.c.day, group).filter_by(collection_id=collection.collection_id).order_by(days.c.day)
    return [[day for day, _ in rows] for _, rows in groupby(connection.execute(listed), itemgetter(1))]
