"""Read counts as sites show them: 1,204, 1.2万, 3K, 100万+ and a bare 赞."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names
from hottopic.importing.limits import MAX_COUNT
from hottopic.matrices.string_columns import is_all_null, map_distinct, null_where
from hottopic.platforms import PLATFORMS
from hottopic.posts import COUNTS

SPELLED_UNITS = {1e3: "k 千 천 mil rb ribu tsd.", 1e4: "w 万 萬 만", 1e6: "m mi mio. jt juta", 1e8: "亿 億"}
UNITS = {"": 1.0} | {name: size for size, names in SPELLED_UNITS.items() for name in names.split()}
BUTTON = r"(?:转发|轉發|评论|評論|点赞|赞|讚|(?:like|repost|retweet|comment|share)s?|repl(?:y|ies))"
UNIT = "|".join(map(re.escape, UNITS))
COUNT = re.compile(
    rf"{BUTTON}?[\[(:]?(?:(?P<grouped>[1-9]\d{{0,2}}(?:[,.']\d{{3}})+)(?:[.,]0{{1,2}})?"
    rf"|(?P<number>\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)(?P<unit>{UNIT}))\+?[\])]?[次条个件]?{BUTTON}?"
)
# On these a repost shows the counts of its original, which must not be counted again.
SHOW_ORIGINAL_COUNTS = pa.array([p.name for p in PLATFORMS.values() if not p.has_own_repost_counts])


def read_engagement(rows: Rows, platforms: pa.Array, repost_of: pa.Array) -> tuple[dict[str, pa.Array], int]:
    """Return the columns of counts, and how many cells could not be read as one."""
    is_borrowed = pc.and_(repost_of.is_valid(), pc.is_in(platforms, SHOW_ORIGINAL_COUNTS))
    engagement, unread = {}, 0
    for name in COUNTS:
        written = read_names(rows.get(name))
        if rows.platform.has_downvotes:
            written = pc.replace_substring_regex(written, r"^-[\d.]+$", "0")
        counts = read_counts(written)
        unread += counts.null_count - written.null_count
        if not is_all_null(by_network := rows.get(f"network_{name}")):
            counts = pc.max_element_wise(counts, _read_highest(by_network))
        engagement[name] = pc.if_else(is_borrowed, pc.multiply(counts, 0), counts)
    return engagement, unread


def _read_highest(gathered: pa.Array) -> pa.Array:
    """Of a row's counts for each network, one to a line, all but its own network's are zero or empty."""
    lines = pc.split_pattern(gathered, "\n")
    highest = np.full(len(gathered), -1)
    counts = read_counts(read_names(lines.flatten())).fill_null(-1)
    np.maximum.at(highest, pc.list_parent_indices(lines).to_numpy(), counts.to_numpy())
    return pa.array(highest, mask=highest < 0)


def read_counts(texts: pa.Array) -> pa.Array:
    """Return whole numbers, and null for a count that is missing or makes no sense."""
    if not pc.all(pc.ascii_is_decimal(texts), min_count=0).as_py():
        return map_distinct(texts, parse_count, pa.int64())
    counts = texts.cast(pa.float64())
    return null_where(counts, pc.greater(counts, MAX_COUNT)).cast(pa.int64())


def parse_count(text: str) -> int | None:
    # Buttons copied from a page come with an icon from the private use area.
    text = re.sub(r"[\s\ue000-\uf8ff]", "", unicodedata.normalize("NFKC", text[:50]).casefold())
    if re.fullmatch(BUTTON, text):
        return 0  # the button shows its name until it has a count
    if not (match := COUNT.fullmatch(text)):
        return None
    if match["grouped"]:  # no count has three decimals, so 1.204 is as plain as 1,204
        count = float(re.sub(r"\D", "", match["grouped"]))
    else:
        count = float(match["number"].replace(",", ".")) * UNITS[match["unit"]]
    return round(count) if count <= MAX_COUNT else None
