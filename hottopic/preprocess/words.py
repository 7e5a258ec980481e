"""Texts to words as people wrote them.

A text is cut in steps, and each step works once on each distinct string that the one before left.
Chinese, Japanese, Korean and Thai are only parted from other scripts here; `segmenters` finds their words.
"""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from hottopic.matrices.threads import share_rows
from hottopic.preprocess.cleaning import UNSPACED, normalize_texts
from hottopic.preprocess.links import LINK
from hottopic.preprocess.sequences import Sequences

LINK_MARK = "http"  # the word that stands where a link was
BATCH = 20_000  # texts
BYTES_PER_WORD = 8  # roughly, to judge how many threads some texts are worth

# The patterns in plain strings are for Arrow, which reads RE2's syntax.
_LETTER = r"\pL\pM\pN"
_NEGATION = r"[a-zA-Z]+[nN]['’][tT]\b"  # removed whole, or "won't" would leave "won"
# Emoji as Mastodon, Slack, Discord, YouTube and R's exports spell them.
_SHORTCODE = r"<a?:\w+:\d+>|(?:\B:[\w+-]*[a-zA-Z][\w+@.-]*:|:[a-z]\w*_\w+:)(?::[\w+-]+:)*|<U\+[0-9A-F]+>"
# What an export leaves of a page or of a removed post: tags, escaped line ends, and Reddit's placeholders.
_LEFTOVERS = (
    r"</?(?:a|b|i|p|br|em|strong|span|div|img|blockquote)(?:/?>|$)|\b(?:href|src|rel|class|target)=\"[^\"]*\"?"
    r"|(?:\\r)?\\n|^\[(?:deleted|removed)\]$|!\[(?:gif|img)\]\([^)]*\)"
)
# What Weibo and other Chinese sites show in place of a link or an emoticon.
_WEIBO_MARKUP = (
    r"L[\p{Han}\w-]{1,30}的(?:微博|秒拍)视频|O?网页链接|转发微博"
    r"|展开全文c?|收起全文d?|展开c|收起d|\[(?:\p{Han}{1,4}(?:R|cry)?|doge)\]"
)
_CHINESE_TAG = r"#[^#@\pZ\pC]*\p{Han}[^#@\pZ\pC]*#"
_MENTION = rf"@[\w.-]*\p{{Han}}[{_LETTER}_-]*|@\w+(?:[.@-]\w+)*"
_SIGNED = rf"{_CHINESE_TAG}|{_MENTION}|#[{_LETTER}_]+"
# People also leave out the space after a full stop, so "me", "to" and "us" are not endings in general.
_DOMAIN_ENDING = (
    r"(?:\.(?:(?:com?|org|net|go[bv]|edu|ac)\.[a-z]{2}|(?<=(?:amzn|dev)\.)to|(?<=\b(?:t|wa|fb)\.)me"
    r"|COM|com?|org|net|gov|edu|info|biz|io|ai|app|dev|news|social|xyz|tv|fm|ly|gg|рф"
    r"|uk|eu|de|fr|nl|pl|cz|ch|ru|ua|tr|br|mx|ca|au|nz|cn|jp|kr|tw|vn"
    r"|es|it|in|se|no|be|at|pt|dk|fi|hu|ro|gr|sk|bg|hr|rs|lt|ie|ar|cl|pe|id|ir|il|th|hk|sg|ph|pk|za|ng|ke))+"
)
_JOINED_YEAR = r"([a-z]{3})(20[0-9][0-9])\b"  # Expo2030, so that it meets "Expo 2030"
_EMAIL = r"(^|[^\w@.+-])\w[\w.+-]*@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}"

_RUN = rf"{UNSPACED}\p{{Hangul}}"  # of letters that a segmenter cuts
_SPACED = rf"[{_LETTER}--[{_RUN}]]"
_WHOLE = "|".join(
    [
        r"\p{Lu}(?:\.\p{Lu})+\.?|u\.s\.",  # U.S.
        r"[A-Za-z](?:\+\+\d*|#)",  # C++, C#
        r"[A-Za-z]{1,2}&[A-Za-z]|[A-Z]{1,3}&[A-Z]{1,3}",  # S&P, AT&T
        # F-35, Су-57, MiG-29, GPT-4o
        rf"(?:\p{{Lu}}\p{{Ll}}?|Mi[Gg]|Ми[Гг]|\p{{Lu}}{{2,3}}|[a-z]|gpt)-\d{_SPACED}*(?:\.\d+)?",
        r"[A-Zekx]-[A-Za-z]{3,}",  # K-pop, e-mail
        rf"[vV]?\d+(?:[.,:/–-]\d+)+{_SPACED}*",  # 171,000, 3.5bn, 2-1, 9/11
        r"\p{Cyrillic}+['’][яюєї]\p{Cyrillic}*",  # Ukrainian spells words with an apostrophe
        r"\p{Hebrew}+(?:['\"׳״]\p{Hebrew}+)+",  # and Hebrew its abbreviations
    ]
)
# Lookaround and differences of classes need the `regex` package, which is several times slower than RE2.
_NEEDS_CARE = rf"[{_LETTER}][.,:/&'’\"׳״–-][{_LETTER}]|[A-Za-z](?:\+\+|#)|[{_RUN}]"
_WORD = regex.compile(
    # The lookahead and the plain ranges of Chinese and Japanese only save time.
    rf"(?V1)(?=[{_LETTER}'’])(?:(?:[一-鿿ぁ-ゖァ-ヺ]++|[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー&&[{_LETTER}]])+"
    rf"|(?:{_WHOLE})(?!{_SPACED})|[A-Z]&[A-Z](?=\d)"  # S&P500
    rf"|(?<={_SPACED})['’](?=\pL){_SPACED}+|{_SPACED}+"
    rf"|\p{{Hangul}}+|[{UNSPACED}&&[{_LETTER}]]+)"
)
_DOMAIN = regex.compile(rf"(?V1)(?<![{_SPACED}.-])({_SPACED}[{_SPACED}.-]*?){_DOMAIN_ENDING}(?!{_SPACED})")
_UNSPACED_RUN = regex.compile(rf"([{UNSPACED}]+)")
_TAG_PART = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[^#\dA-ZÀ-Þ]+|\d+")
_GAP = "[ \xa0\u2009\u202f]"
# Only a round number, as 171 000: "top 10 123 times" is two numbers.
_SPACED_THOUSANDS = re.compile(rf"(?<![\w.,:/-])(?<!\d )[1-9]\d{{0,2}}(?:{_GAP}\d{{3}})+(?<=0)(?![\w:/-])")


def split_words(texts: pa.ChunkedArray) -> Sequences:
    """Return the normalised words of each text, with their hashtags and mentions, and a LINK_MARK for a link.

    A word that follows an apostrophe keeps it in front, since its language decides what it is.
    """
    starts = np.append(0, pc.binary_length(texts).fill_null(0).to_numpy().cumsum()) // BYTES_PER_WORD
    return Sequences.stack(share_rows(lambda first, last: _split_share(texts[first:last]), starts))


def open_hashtags(posts: Sequences) -> Sequences:
    """Follow each hashtag by the words in it: #StormWilla, Storm, Willa."""
    return posts.expand(_split(_rewrite(posts.words, "^#", _open_hashtag)).part_days(posts.days))


def cut_unspaced(words: pa.Array) -> pa.Array:
    """Return the strings with spaces between their Chinese, Japanese or Thai words. Nothing is left out."""
    from hottopic.preprocess.segmenters import cut_runs

    is_run = pc.match_substring_regex(words, rf"^(?:[^#@].*)?[{UNSPACED}]")
    parts = [_UNSPACED_RUN.split(word) for word in words.filter(is_run).to_pylist()]
    cut = cut_runs([run for word in parts for run in word[1::2]])
    spaced = [" ".join(cut.get(part, part) for part in word if part) for word in parts]
    return pc.replace_with_mask(words, is_run, pa.array(spaced, words.type))


def _split(strings: pa.Array) -> Sequences:
    return Sequences.from_lists(pc.ascii_split_whitespace(strings))


def _split_share(texts: pa.ChunkedArray) -> Sequences:
    # In batches, whose copies and hash tables are small enough to stay in the processor's cache.
    batches = (texts.slice(start, BATCH) for start in range(0, max(len(texts), 1), BATCH))
    pieces = Sequences.stack([_split_texts(batch) for batch in batches])
    signed = _split(_part_signs(normalize_texts(pa.chunked_array([pieces.words]))))
    return pieces.expand(signed.expand(_split(_cut_at_punctuation(signed.words))))


def _split_texts(texts: pa.ChunkedArray) -> Sequences:
    column = texts.fill_null("").cast(pa.large_string()).combine_chunks()
    return _split(_rewrite(column, f"[0-9]{_GAP}[0-9][0-9]0", _join_thousands))


def _join_thousands(text: str) -> str:
    return _SPACED_THOUSANDS.sub(lambda number: "".join(number[0].split()), text)


def _part_signs(pieces: pa.Array) -> pa.Array:
    """Mark links, drop markup, and put spaces around hashtags and mentions."""
    is_link = pc.match_substring_regex(pieces, r"^https?://[\w./-]*$")  # most links, found quickly
    return _replace(
        pc.if_else(is_link, LINK_MARK, pieces),
        r"[#@]\w+|\w*[.,:!?]?",
        (LINK, f" {LINK_MARK} "),
        (f"{_LEFTOVERS}|{_WEIBO_MARKUP}|{_SHORTCODE}|{_NEGATION}", " "),
        (_EMAIL, r"\1 "),
        (_SIGNED, r" \0 "),
    )


def _cut_at_punctuation(pieces: pa.Array) -> pa.Array:
    is_signed = pc.match_substring_regex(pieces, f"^(?:{_SIGNED})$")
    is_tricky = pc.and_not(pc.match_substring_regex(pieces, _NEEDS_CARE), is_signed)
    careful = [_cut_with_care(piece) for piece in pieces.filter(is_tricky).to_pylist()]
    is_done = pc.or_(is_signed, is_tricky)
    plain = _replace(
        pc.if_else(is_done, "", pieces), "[a-zA-Z]*|[0-9]*", (f"[^{_LETTER}]+", " "), (_JOINED_YEAR, r"\1 \2")
    )
    return pc.replace_with_mask(
        pc.if_else(is_signed, pieces, plain), is_tricky, pa.array(careful, pieces.type)
    )


def _cut_with_care(piece: str) -> str:
    if "." in piece:
        # With a capital it is a name, as Booking.com. Without one it is a link.
        piece = _DOMAIN.sub(lambda domain: domain[1] if domain[1][0].isupper() else f" {LINK_MARK} ", piece)
    return " ".join(_WORD.findall(piece, concurrent=False))


def _open_hashtag(tag: str) -> str:
    parts = " ".join(_TAG_PART.findall(tag))
    return f"{tag} {parts if tag.isascii() and '_' not in tag else _cut_with_care(parts)}"


def _rewrite(strings: pa.Array, pattern: str, change: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to the strings that hold the pattern."""
    is_chosen = pc.match_substring_regex(strings, pattern)
    changed = [change(string) for string in strings.filter(is_chosen).to_pylist()]
    return pc.replace_with_mask(strings, is_chosen, pa.array(changed, strings.type)) if changed else strings


def _replace(strings: pa.Array, spared: str, *replacements: tuple[str, str]) -> pa.Array:
    """Make each replacement in turn, in all strings but those that match `spared` whole."""
    is_chosen = pc.invert(pc.match_substring_regex(strings, f"^(?:{spared})$"))
    chosen = strings.filter(is_chosen)
    if not len(chosen):
        return strings
    for pattern, replacement in replacements:
        chosen = pc.replace_substring_regex(chosen, pattern, replacement)
    return pc.replace_with_mask(strings, is_chosen, chosen)
