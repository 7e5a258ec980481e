"""Read counts as sites show them: 1,204, 1.2万, 3K, 100万+ and a bare 赞."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.limits import MAX_COUNT
from hottopic.string_columns import map_distinct, null_where

UNITS = {"": 1, "k": 1e3, "千": 1e3, "w": 1e4, "万": 1e4, "萬": 1e4, "m": 1e6, "亿": 1e8, "億": 1e8}
BUTTON = r"(?:转发|轉發|评论|評論|点赞|赞|讚|(?:like|repost|retweet|comment|share)s?|repl(?:y|ies))"
COUNT = re.compile(
    rf"{BUTTON}?[\[(:]?(?:(?P<grouped>[1-9]\d{{0,2}}(?:[,.']\d{{3}})+)(?:[.,]0{{1,2}})?"
    rf"|(?P<number>\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)(?P<unit>[{''.join(UNITS)}]?))\+?[\])]?[次条个]?{BUTTON}?"
)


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
