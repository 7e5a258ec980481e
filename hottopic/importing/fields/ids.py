"""Read the ids of posts, and tell which are a platform's own."""

import string
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows, find_bytes, null_where, rewrite_matches, to_mask
from hottopic.importing.fields.instants import NO_TIME
from hottopic.importing.fields.texts import read_names

# Not 12e45678, which is a hash.
FLOAT = r"^(\d{1,19}\.0+|\d(\.\d+)?[eE]\+\d\d?|\d\.\d+[eE]\d\d?)$"
ROUNDED = r"^\d{1,8}0{9,}$"  # 4.81E+15 written out again
ID_IN_URL = (
    r"^https?://(?:\w+\.)?(?:(?:twitter|x)\.com/[\w/]+/status(?:es)?|weibo\.c(?:om|n)/(?:\d+|detail|status))"
    r"/(?P<id>[0-9A-Za-z]{8,19})\b"
)
PLATFORM_ID = r"^([1-9]\d{7,18}|[0-9A-Za-z]{9}|(at|https?)://.+|tag:.+)$"
BID = r"^[A-Za-z][0-9A-Za-z]{8}$"
BASE_62 = string.digits + string.ascii_lowercase + string.ascii_uppercase
X_EPOCH_MS = 1_288_834_974_657
WEIBO_EPOCH_S = 515_483_463
# Exports round times down to the minute and may be in any zone.
QUARTER_HOUR_S, SLACK_S, WIDEST_ZONE_S = 900, 62, 14 * 3600


@dataclass(frozen=True)
class Ids:
    ids: pa.Array  # null where the file has none
    times: np.ndarray  # that the ids encode, if they are X's or Weibo's
    is_weibo: np.ndarray


def read_ids(rows: Rows) -> Ids:
    ids = repair_ids(rows.get("id"))
    platform = rows.format.platform
    if rows.is_table and platform:
        ids = null_where(ids, pc.match_substring_regex(ids, ROUNDED))
    if ids.null_count:
        in_url = pc.extract_regex(rows.get("url"), ID_IN_URL).flatten()[0]
        ids = pc.coalesce(ids, repair_ids(rows.get("other_id")), in_url)

    digits = rewrite_matches(ids, BID, _decode_bid) if platform == "weibo" else ids
    length = pc.binary_length(digits)
    is_number = pc.and_(pc.ascii_is_decimal(digits), pc.and_(pc.greater(length, 14), pc.less(length, 20)))
    numbers = null_where(digits, pc.invert(is_number)).cast(pa.uint64()).fill_null(0).to_numpy()
    is_weibo = (numbers > 3.3e15) & (numbers < 1e16) & (platform in ("weibo", None))
    is_x = (numbers > 0) & ~is_weibo & (platform in ("x", None))
    ticks = (numbers >> np.uint64(22)).astype(np.int64)
    milliseconds = np.where(is_weibo, (ticks + WEIBO_EPOCH_S) * 1000, ticks + X_EPOCH_MS)
    return Ids(ids, np.where(is_weibo | is_x, milliseconds.astype("M8[ms]"), NO_TIME), is_weibo)


def repair_ids(ids: pa.Array) -> pa.Array:
    """Turn 12.0 back into 12. What 4.81E+15 once was cannot be known, so that is null."""
    ids = read_names(ids)
    return rewrite_matches(ids, FLOAT, _repair_float) if find_bytes(ids, b".+").true_count else ids


def _repair_float(text: str) -> str | None:
    number = Decimal(text)
    has_lost_digits = number >= 2**53 or (number >= 1e11 and int(number.as_tuple().exponent) > 0)
    return None if has_lost_digits or number % 1 else str(int(number))


def _decode_bid(bid: str) -> str:
    """Weibo's short id is the number, seven digits at a time, in base 62."""
    pieces = (bid[:1], bid[1:5], bid[5:])
    values = (sum(BASE_62.index(c) * 62**power for power, c in enumerate(piece[::-1])) for piece in pieces)
    return "".join(f"{value:07}" for value in values).lstrip("0")


def find_owners(rows: Rows, found: Ids, instants: np.ndarray, is_date_only: np.ndarray) -> pa.Array:
    gap = (found.times - instants) / np.timedelta64(1, "s")
    is_same_time = (abs(gap) <= WIDEST_ZONE_S + SLACK_S) & ((gap + 2) % QUARTER_HOUR_S <= SLACK_S + 2)
    is_same_day = is_date_only & (abs(gap - 43_200) <= 43_200 + WIDEST_ZONE_S)
    owners = pc.if_else(pa.array(found.is_weibo, mask=~(is_same_time | is_same_day)), "weibo", "x")
    is_bluesky = to_mask(pc.starts_with(found.ids, "at://"))
    if is_bluesky.any():
        owners = pc.if_else(is_bluesky, "bluesky", owners)
    if rows.format.has_own_ids:
        is_own = pc.match_substring_regex(found.ids, PLATFORM_ID) if rows.is_table else found.ids.is_valid()
        owners = pc.if_else(is_own.fill_null(False), rows.format.platform, owners)
    return owners


LINKS = {
    "x": (r"^(\d+)$", r"https://x.com/i/status/\1"),
    "weibo": (r"^(\w+)$", r"https://m.weibo.cn/status/\1"),
    "bluesky": (r"^at://([^/]+)/app\.bsky\.feed\.post/(.+)$", r"https://bsky.app/profile/\1/post/\2"),
}


def make_links(ids: pa.Array, owners: pa.Array) -> pa.Array:
    """Return the address of each post whose id is a platform's own."""
    links = pa.nulls(len(ids), pa.string())
    for platform in LINKS.keys() & set(owners.unique().to_pylist()):
        made = pc.replace_substring_regex(ids, *LINKS[platform])
        links = pc.if_else(pc.equal(owners, platform).fill_null(False), made, links)
    return links
