"""Read a post's text and names: whole, without markup, and fit for a database."""

import html
import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import (
    Rows,
    blank_to_null,
    find_bytes,
    map_distinct,
    null_where,
    rewrite_matches,
    rewrite_where,
)
from hottopic.importing.limits import MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS

NEEDS_MENDING = b"\0\r\xcc"  # the last begins the accents that stand as characters of their own
NOTHING = pa.array(["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "null", "NULL", "\\N"])
# Mastodon always sends HTML, and Weibo's mobile site does. On X and Bluesky a tag is what someone typed.
MARKUP = {"mastodon": "[<&]", "weibo": r"</(a|span|p)>|<br ?/?>|<img "}
RETWEET = r"^RT (?P<handle>@[\w.-]+)"


def read_text(rows: Rows) -> pa.Array:
    """Return the text, null where there is none. A repost gets the whole text of its original."""
    text = _clean(rows.get("text"), rows)
    if "original_text" in rows.values:
        original = blank_to_null(_clean(rows.get("original_text"), rows))
        text = pc.coalesce(_quote(text, original, read_names(rows.get("original_author")), rows), text)
    return text


def _clean(text: pa.Array, rows: Rows) -> pa.Array:
    if rows.format.has_escaped_newlines:
        text = pc.replace_substring(text, r"\n", "\n")
    if rows.format.platform in MARKUP:
        text = rewrite_matches(text, MARKUP[rows.format.platform], _strip_markup)
    elif rows.format.platform is None:
        text = rewrite_where(
            text, pc.and_(pc.starts_with(text, "<p>"), pc.ends_with(text, "</p>")), _strip_markup
        )
    return _tidy(text)


def _quote(text: pa.Array, original: pa.Array, original_author: pa.Array, rows: Rows) -> pa.Array:
    join = pc.binary_join_element_wise
    if rows.format.platform == "weibo":
        credit = join(" //@", original_author, ":", "").fill_null(" //")
        return pc.utf8_ltrim_whitespace(join(text.fill_null(""), credit, original, ""))
    handle = pc.coalesce(find_retweeted_handles(text), join("@", original_author, ""))
    return join(join("RT ", handle, ": ", "").fill_null(""), original, "")


def _strip_markup(text: str) -> str:
    if len(text) > 10 * MAX_TEXT_CHARACTERS:
        return text
    text = re.sub(r"<br ?/?>|</(?:p|li|div|blockquote)>", "\n", text)
    text = re.sub(
        r"""<img (?=[^<>]{0,2000}>)[^<>]*?alt=["']?([^"'<> ]*)[^<>]*>""", r"\1", text
    )  # Weibo's emoticons
    # No space for a tag: Mastodon cuts links and hashtags into several spans.
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text))


def _tidy(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(rewrite_where(texts, find_bytes(texts, NEEDS_MENDING), _mend))


def _mend(text: str) -> str:
    text = re.sub(r"\r+\n?", "\n", text.replace("\0", ""))
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_TEXT_CHARACTERS else text


def read_names(names: pa.Array) -> pa.Array:
    """Tidy short values, such as ids and authors. The ways in which tools write nothing become null."""
    if names.null_count == len(names):
        return names
    names = _tidy(names)
    return null_where(names, pc.is_in(names, NOTHING))


def read_authors(rows: Rows) -> pa.Array:
    authors = read_names(rows.get("author"))
    authors = rewrite_where(authors, pc.starts_with(authors, "{"), _find_username)
    if rows.format.platform == "mastodon":  # a server leaves its own name off its accounts
        host = pc.extract_regex(rows.get("id"), r"^https?://(?P<host>[^/]+)").flatten()[0]
        in_full = pc.coalesce(pc.binary_join_element_wise(authors, host, "@"), authors)
        authors = read_names(pc.if_else(pc.match_substring(authors, "@"), authors, in_full))
    return pc.utf8_slice_codeunits(authors, 0, MAX_NAME_CHARACTERS)


def _find_username(printed_user: str) -> str:
    """pandas writes a nested user into one cell, with counts that change from row to row."""
    match = re.search(
        r"""['"](?:user_?name|screen_name|nick_name|handle|acct)['"]: ?['"]([^'"]+)""", printed_user, re.I
    )
    return match[1] if match else printed_user


def read_languages(languages: pa.Array) -> pa.Array:
    def tidy(language: str) -> str | None:
        language = unicodedata.normalize("NFKC", language[:35]).lower().rstrip(".")
        return None if language == "und" else language

    return map_distinct(read_names(languages), tidy, pa.string())


def find_retweeted_handles(text: pa.Array) -> pa.Array:
    """Return "@handle" for each text that begins with "RT @handle"."""
    return pc.ascii_rtrim(pc.extract_regex(text, RETWEET).flatten()[0], ".-")
