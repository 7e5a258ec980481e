"""Read which post each post reposts or quotes, and who wrote that one."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.ids import repair_ids
from hottopic.importing.fields.names import read_authors
from hottopic.importing.limits import MAX_ID_BYTES, MAX_NAME_CHARACTERS
from hottopic.matrices.string_columns import is_all_null, join, null_where
from hottopic.platforms.platform import find_retweeted_names
from hottopic.platforms.x import AUTHOR_AND_ID

FIELDS = ("repost_of", "repost_url", "original_author", "quote_of", "quote_url")
NO_ID = pa.array(["0", "-1", "False", "false", "FALSE"])


def read_references(rows: Rows, text: pa.Array, author: pa.Array) -> dict[str, pa.Array]:
    """Return the columns `repost_of`, `quote_of` and `original_author`."""
    name = find_retweeted_names(text)
    if is_all_null(name) and all(is_all_null(rows.get(field)) for field in FIELDS):
        return dict.fromkeys(("repost_of", "quote_of", "original_author"), name)
    repost_of, quote_of = (_read_ids(rows, field) for field in ("repost_of", "quote_of"))
    reposted = read_authors(rows, "original_author", repost_of)
    quoted = read_authors(rows, "quoted_author", quote_of)

    if not is_all_null(links := rows.get("repost_url")):
        linked, id = _read_link(links)
        repost_of, reposted = pc.coalesce(repost_of, id), pc.coalesce(reposted, linked)

    name = null_where(name, pc.greater(pc.binary_length(name), MAX_NAME_CHARACTERS))
    repost_of = pc.coalesce(repost_of, join("@", name))
    reposted = _choose_name(reposted, name, author)

    if not is_all_null(links := rows.get("quote_url")):
        name, id = _read_link(links)
        quote_of = pc.coalesce(quote_of, id)
        quoted = _choose_name(quoted, null_where(name, pc.not_equal(id, quote_of)), author)

    # Some tables call a post's own author its original author.
    reposted = null_where(reposted, pc.and_(repost_of.is_null(), rows.get("original_text").is_null()))
    # X marks a repost of a quote as both, but the repost holds only the words of the post that it reposts.
    is_repost = repost_of.is_valid()
    quote_of = null_where(quote_of, is_repost)
    quoted = null_where(quoted, pc.or_(is_repost, quote_of.is_null()))
    return {"repost_of": repost_of, "quote_of": quote_of, "original_author": pc.coalesce(reposted, quoted)}


def _read_ids(rows: Rows, field: str) -> pa.Array:
    if is_all_null(ids := repair_ids(rows.get(field))):
        return ids
    is_no_id = pc.or_(pc.is_in(ids, NO_ID), pc.greater(pc.binary_length(ids), MAX_ID_BYTES))
    return rows.platform.keep_post_ids(null_where(ids, is_no_id))


def _read_link(links: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Return the author and the id in links to posts on X."""
    name, id = pc.extract_regex(links, AUTHOR_AND_ID).flatten()
    return null_where(name, pc.equal(name, "i")), id  # x.com/i/status names nobody


def _choose_name(given: pa.Array, in_text: pa.Array, author: pa.Array) -> pa.Array:
    """Choose between a field's name and one from the text or a link, to match the spelling of `author`."""
    if is_all_null(in_text):
        return given
    in_text = pc.if_else(pc.starts_with(author, "@").fill_null(False), join("@", in_text), in_text)
    is_only_number = pc.and_not(pc.ascii_is_decimal(given), pc.ascii_is_decimal(author).fill_null(False))
    return pc.coalesce(null_where(given, is_only_number), in_text, given)
