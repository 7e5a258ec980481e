"""Read a post's text: whole, without markup, and fit for a database."""

import ast
import html
import re

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.columns.values import write_value
from hottopic.importing.fields.names import read_names, tidy
from hottopic.importing.limits import MAX_TEXT_CHARACTERS
from hottopic.matrices.string_columns import (
    blank_to_null,
    is_all_null,
    null_where,
    rewrite_matches,
    rewrite_where,
)

COMMENT_KINDS = r"(?i)^(\w+ )?(comment|reply|t1)$"
GIF_SITES = r"^https?://([\w-]+\.)*(tenor|giphy|klipy)\.com/"  # their cards describe a picture, not a story
BLOCK_ENDS = re.compile(r"<(?:br ?/?|/p|/li|/div|/blockquote|/h[1-6]|/td|(?<=[^>\s]<)p)>")
# Weibo shows an emoticon as a picture, with its name as the alt text.
EMOTICON = re.compile(r"""<img (?=[^<>]{0,2000}>)[^<>]*?alt=["']?([^"'<> ]*)[^<>]*>""")
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# A formatted text, which is a list of parts, as pandas writes it into a cell.
PRINTED_PARTS = r"""(?s)^\[['"{].*['"]text['"]: ?['"].*\]$"""
PROBE_CHARACTERS = 200  # a part repeats another if this much of its start stands in that one


def read_text(rows: Rows) -> pa.Array:
    """Return the title, the text and the link card together, or null where there is none of them.

    A repost gets the whole text of its original.
    """
    text = _clean(rows.get("text"), rows)
    if not is_all_null(rows.get("original_text")):
        original = blank_to_null(_clean(rows.get("original_text"), rows))
        credited = read_names(rows.get("original_author"))
        text = pc.coalesce(rows.platform.write_reposts(text, original, credited), text)
    if not is_all_null(rows.get("addition")):
        is_gif = pc.match_substring_regex(rows.get("card_url"), GIF_SITES).fill_null(False)
        text = _join_parts(text, null_where(read_names(_clean(rows.get("addition"), rows)), is_gif))
    if not is_all_null(rows.get("title")):
        text = _join_parts(_read_titles(rows), text)
    return text


def strip_markup(text: str) -> str:
    """Turn HTML into plain text, with a line for each paragraph."""
    if len(text) > 10 * MAX_TEXT_CHARACTERS:
        return text
    text = BLOCK_ENDS.sub("\n", text)
    if "<img " in text:
        text = EMOTICON.sub(r"\1", text)
    # A tag leaves no space, because Mastodon cuts links and hashtags into several spans.
    return html.unescape(TAG.sub("", text))


def _clean(text: pa.Array, rows: Rows) -> pa.Array:
    if rows.format.has_escaped_newlines:
        text = pc.replace_substring(text, r"\n", "\n")
    if rows.is_table and pc.starts_with(text, "[").true_count:
        text = rewrite_matches(text, PRINTED_PARTS, _join_printed_parts)
    if rows.format.noise:
        text = pc.replace_substring_regex(text, rows.format.noise, "")
    if rows.platform.markup:
        text = rewrite_matches(text, rows.platform.markup, strip_markup)
    elif rows.format.platform is None:
        text = rewrite_where(
            text, pc.and_(pc.starts_with(text, "<p>"), pc.ends_with(text, "</p>")), strip_markup
        )
    return tidy(text)


def _join_printed_parts(printed: str) -> str | None:
    try:
        parts = ast.literal_eval(printed) if len(printed) <= MAX_TEXT_CHARACTERS else printed
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return printed
    return write_value(parts, "text")


def _read_titles(rows: Rows) -> pa.Array:
    """A comment has no title of its own: its row holds that of the thread, or the word "Comment"."""
    titles = read_names(_clean(rows.get("title"), rows))
    is_comment = pc.or_kleene(
        pc.equal(titles, "Comment"), pc.match_substring_regex(rows.get("kind"), COMMENT_KINDS)
    )
    has_parent = pc.not_equal(read_names(rows.get("parent")), "0")
    return null_where(titles, pc.or_kleene(is_comment, has_parent).fill_null(False))


def _join_parts(first: pa.Array, second: pa.Array) -> pa.Array:
    starts, ends = blank_to_null(first), blank_to_null(second)
    joined = pc.coalesce(starts, ends, first, second)
    has_both = pc.and_(starts.is_valid(), ends.is_valid())
    if not has_both.true_count:
        return joined
    merged = map(_merge, starts.filter(has_both).to_pylist(), ends.filter(has_both).to_pylist())
    return pc.replace_with_mask(joined, has_both, pa.array(merged, pa.string()))


def _merge(first: str, second: str) -> str:
    """Put two parts on lines of their own, unless one only repeats the other or an excerpt of it."""
    one, other = (" ".join(part.split()).strip(".… ") for part in (first, second))
    if one[:PROBE_CHARACTERS] in other and len(one) <= len(other):
        return second
    if other[:PROBE_CHARACTERS] in one and len(other) <= len(one):
        return first
    return f"{first}\n{second}"
