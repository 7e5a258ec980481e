"""The questions that the importer asks of a platform, with the answers that suit most."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.matrices.string_columns import extract, join

Record = dict[str, Any]


class Contents(NamedTuple):
    """What an envelope holds."""

    records: Sequence[Any] = ()  # to be searched for posts
    deleted: Sequence[str] = ()  # ids of posts that are gone
    others: int = 0  # how many likes, notices or private messages were left out


NOT_A_POST = Contents(others=1)


class Platform:
    name = ""
    timezone: str | None = None  # of written times that name no zone
    # Regular expressions, in the syntax of RE2.
    markup: str | None = None  # matches the texts that are HTML
    id_shape = r"^$"  # matches its ids, and not a row number or an id that a spreadsheet has rounded
    id_in_link: str | None = None  # its group `id` finds the id in a link to a post
    link: tuple[str, str] | None = None  # a pattern and a replacement that turn an id into a link
    site: str | None = None  # completes links that begin with a slash
    id_prefix: str | None = None  # begins its ids and no other platform's
    has_own_repost_counts = False  # if not, the counts shown on a repost are the original's
    has_downvotes = False  # then likes are a score, and a negative one counts as 0
    envelope_keys: frozenset[str] = frozenset()  # `open` is called only for records with one of these keys

    def open(self, record: Record) -> Contents | None:
        """Return what the record holds if it is one of this platform's envelopes, such as a page or event."""
        return None

    def date_ids(self, numbers: np.ndarray) -> np.ndarray | None:
        """Return the Unix milliseconds that numeric ids encode, with 0 for a number that is not its id."""
        return None

    def spell_in_digits(self, ids: pa.Array) -> pa.Array:
        """Rewrite the ids that are a short form of a number."""
        return ids

    def keep_post_ids(self, ids: pa.Array) -> pa.Array:
        """Null the references to things other than posts."""
        return ids

    def name_authors(self, names: pa.Array, ids: pa.Array) -> pa.Array:
        """Return the authors in their one spelling, given the names in a file and the ids of their posts."""
        return names

    def write_reposts(self, texts: pa.Array, originals: pa.Array, original_authors: pa.Array) -> pa.Array:
        """Return the whole text of each repost, and null for other posts."""
        names = pc.coalesce(find_retweeted_names(texts), original_authors)
        return join(join("RT @", names, ": ").fill_null(""), originals)

    def restrict(self, labels: str) -> str | None:
        """Return the restriction that a post's moderation labels call for."""
        return None


def find_retweeted_names(texts: pa.Array) -> pa.Array:
    """Return the name in each text that begins with "RT @name", on any platform."""
    if not pc.starts_with(texts, "RT @").true_count:
        return pa.nulls(len(texts), pa.string())
    return pc.ascii_rtrim(extract(texts, r"^RT @(?P<name>[\w.-]+)"), ".-")


def as_record(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def as_records(value: Any) -> list[Record]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]
