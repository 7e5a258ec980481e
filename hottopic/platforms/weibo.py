"""Sina Weibo."""

import string

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.matrices.string_columns import join, rewrite_matches
from hottopic.platforms.platform import Platform

EPOCH_S = 515_483_463  # an id holds the seconds since then, above its lowest 22 bits
BID = r"^[A-Za-z][0-9A-Za-z]{8}$"
BASE_62 = string.digits + string.ascii_lowercase + string.ascii_uppercase


class Weibo(Platform):
    name = "weibo"
    timezone = "+08:00"
    markup = r"</(a|span|p)>|<br ?/?>|<img "  # only the mobile site sends HTML
    id_shape = r"^([1-9]\d{7,18}|[0-9A-Za-z]{9})$"
    id_in_link = r"^https?://(?:\w+\.)?weibo\.c(?:om|n)/(?:\d+|detail|status)/(?P<id>[0-9A-Za-z]{8,19})\b"
    link = (r"^(\w+)$", r"https://m.weibo.cn/status/\1")
    has_own_repost_counts = True

    def date_ids(self, numbers: np.ndarray) -> np.ndarray:
        seconds = (numbers >> np.uint64(22)).astype(np.int64) + EPOCH_S
        return np.where((numbers > 3.3e15) & (numbers < 1e16), seconds * 1000, 0)

    def spell_in_digits(self, ids: pa.Array) -> pa.Array:
        return rewrite_matches(ids, BID, _decode_bid)

    def write_reposts(self, texts: pa.Array, originals: pa.Array, original_authors: pa.Array) -> pa.Array:
        credit = join(" //@", original_authors, ":").fill_null(" //")
        return pc.utf8_ltrim_whitespace(join(texts.fill_null(""), credit, originals))


def _decode_bid(bid: str) -> str:
    """Weibo's short id is the number, seven digits at a time, in base 62."""
    pieces = (bid[:1], bid[1:5], bid[5:])
    values = (sum(BASE_62.index(c) * 62**power for power, c in enumerate(piece[::-1])) for piece in pieces)
    return "".join(f"{value:07}" for value in values).lstrip("0")
