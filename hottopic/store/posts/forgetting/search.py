"""Looking through stored and pruned posts for those whose traces pass a test."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from hottopic.store.analyses.tables import days
from hottopic.store.bulk import copy_out
from hottopic.store.collections import Collection
from hottopic.store.posts.forgetting.credits import MAY_CREDIT
from hottopic.store.posts.forgetting.pruned import list_pruned_days, load_traces
from hottopic.store.posts.forgetting.traces import Digests, digest_in_sql, trace_posts
from hottopic.store.posts.loading import ROW_SCHEMA

HAS_AT_SIGN = "(strpos(text, '@') > 0 or strpos(text, '＠') > 0)"  # far cheaper than a regular expression
START_CHARACTERS = 12
NAMING_COLUMNS = "author, handle, original_author, id, repost_of, quote_of"
_OWN_COLUMNS = ", ".join(name for name in ROW_SCHEMA.names if name not in ("day", "text"))
POSTS_AND_VERSIONS = f"""(
    select collection_id, day, text, {_OWN_COLUMNS} from stored_posts
    union all
    select p.collection_id, p.day, v.* from stored_posts p cross join lateral (
        select case when has_same_text then p.text else text end, {_OWN_COLUMNS}
        from post_versions where post_key = p.post_key offset 0) v) posts"""


@dataclass(frozen=True)
class Hits:
    """The posts that were found in one day."""

    collection: Collection
    day: date
    traces: pa.Table  # with `post_key`
    posts: pa.Table | None  # None if they were pruned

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
    starts = {text.partition("@")[0][:START_CHARACTERS] for text in texts}
    is_start = f"left({{}}, {START_CHARACTERS}) in (select unnest(%(starts)s::text[]))".format
    after_name = is_start(r"regexp_replace(piece, '^[^\s:：]*[\s:：]*', '')")
    return Candidates(
        f"""{is_start("split_part(text, '@', 1)")} or (strpos(text, '@') > 0 and exists (
                select from unnest(string_to_array(text, '@')) piece where {after_name}))""",
        {"starts": sorted(starts)},
    )


def hashing_to(digests: Digests, *columns: str) -> Candidates:
    """Pick the posts with one of the digests in a column. Of a pruned post, nothing else is known."""
    name = "_".join(columns)
    condition = " or ".join(
        f"{digest_in_sql(column)} in (select unnest(%({name})s::bigint[]))" for column in columns
    )
    return Candidates(condition, {name: np.unique(digests).tolist()})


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
    """Yield the hits of each day that has some.

    Parameters
    ----------
    test : is given traces, with `post_key`.
    has_versions : whether a post also counts if only another version of it passes, such as its text before
        an edit. It may then be among the hits several times.
    """
    rows = POSTS_AND_VERSIONS if has_versions else "stored_posts"
    source = f"{rows} where collection_id = %(collection_id)s and day = %(day)s and ({candidates.condition})"
    for collection in collections:
        of_collection = {"collection_id": collection.collection_id}
        for day in connection.scalars(select(days.c.day).filter_by(**of_collection).order_by("day")).all():
            if len(
                posts := copy_out(
                    connection, ROW_SCHEMA, source, day=day, **of_collection, **candidates.values
                )
            ):
                traces = trace_posts(posts).append_column("post_key", posts["post_key"])
                if (is_hit := test(traces)).any():
                    yield Hits(collection, day, traces.filter(is_hit), posts.filter(is_hit))
        for day in list_pruned_days(connection, collection, with_traces=True):
            if (is_hit := test(traces := load_traces(connection, collection, day))).any():
                yield Hits(collection, day, traces.filter(is_hit), None)
