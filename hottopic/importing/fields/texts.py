"""Read a post's text: whole, without markup, and fit for a database."""

import html
import re

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names, tidy
from hottopic.importing.limits import MAX_TEXT_CHARACTERS
from hottopic.string_columns import blank_to_null, is_all_null, rewrite_matches, rewrite_where


def read_text(rows: Rows) -> pa.Array:
    """Return the text, null where there is none. A repost gets the whole text of its original."""
    text = _clean(rows.get("text"), rows)
    if not is_all_null(rows.get("original_text")):
        original = blank_to_null(_clean(rows.get("original_text"), rows))
        credited = read_names(rows.get("original_author"))
        text = pc.coalesce(rows.platform.write_reposts(text, original, credited), text)
    return text


def _clean(text: pa.Array, rows: Rows) -> pa.Array:
    if rows.format.has_escaped_newlines:
        text = pc.replace_substring(text, r"\n", "\n")
    if rows.platform.markup:
        text = rewrite_matches(text, rows.platform.markup, _strip_markup)
    elif rows.format.platform is None:
        text = rewrite_where(
            text, pc.and_(pc.starts_with(text, "<p>"), pc.ends_with(text, "</p>")), _strip_markup
        )
    return tidy(rows.platform.clean(text))


def _strip_markup(text: str) -> str:
    if len(text) > 10 * MAX_TEXT_CHARACTERS:
        return text
    text = re.sub(r"<br ?/?>|</(?:p|li|div|blockquote)>", "\n", text)
    text = re.sub(
        r"""<img (?=[^<>]{0,2000}>)[^<>]*?alt=["']?([^"'<> ]*)[^<>]*>""", r"\1", text
    )  # Weibo's emoticons
    # No space for a tag: Mastodon cuts links and hashtags into several spans.
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text))
