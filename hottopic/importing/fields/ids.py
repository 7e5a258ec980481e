"""Read the ids of posts, and tell which are a platform's own."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names
from hottopic.importing.fields.times.zones import WIDEST_ZONE_S, match_offsets
from hottopic.matrices.string_columns import extract, find_bytes, null_where, rewrite_matches
from hottopic.platforms import PLATFORMS
from hottopic.platforms.platform import Platform

# A number that a spreadsheet wrote as a float. Not 12e45678, which is a hash.
FLOAT = r"^(\d{1,19}\.0+|\d(\.\d+)?[eE]\+\d\d?|\d\.\d+[eE]\d\d?)$"
GUARDED = r"""^=?["']+(\d+)["']*$"""  # so that a spreadsheet does not round it
ROUNDED = r"^\d{1,8}0{9,}$"  # 4.81E+15 written out again
NO_TIME = np.datetime64("NaT", "us")
HALF_DAY_S = 43_200


@dataclass(frozen=True)
class Ids:
    ids: pa.Array  # null where the file has none
    times: np.ndarray  # that the ids encode, or NaT
    platforms: pa.Array  # by whose rule those times were decoded


def read_ids(rows: Rows) -> Ids:
    ids = repair_ids(rows.get("id"))
    if rows.is_table and rows.format.platform:
        if find_bytes(ids, b"'\"").true_count:
            ids = pc.replace_substring_regex(ids, GUARDED, r"\1")
        ids = null_where(ids, pc.match_substring_regex(ids, ROUNDED))
    if rows.format.mixes_networks:  # the tool's own ids would hide that X's posts are those of other files
        ids = pc.coalesce(find_ids_in_links(rows.get("url")), ids)
    if ids.null_count:
        ids = pc.coalesce(ids, repair_ids(rows.get("other_id")), find_ids_in_links(rows.get("url")))
    candidates = [rows.platform] if rows.format.platform else PLATFORMS.values()
    return Ids(ids, *_date_ids(rows.platform.spell_in_digits(ids), candidates))


def find_ids_in_links(links: pa.Array) -> pa.Array:
    return pc.coalesce(*(ids for _, ids in _extract_ids(links)))


def date_links(links: pa.Array) -> np.ndarray:
    """Return the time in the id in each link, or NaT."""
    times = np.full(len(links), NO_TIME)
    for platform, ids in _extract_ids(links):
        times = np.where(np.isnat(times), _date_ids(platform.spell_in_digits(ids), [platform])[0], times)
    return times


def _extract_ids(links: pa.Array) -> list[tuple[Platform, pa.Array]]:
    return [(each, extract(links, each.id_in_link)) for each in PLATFORMS.values() if each.id_in_link]


def _date_ids(ids: pa.Array, platforms: Iterable[Platform]) -> tuple[np.ndarray, pa.Array]:
    """Return the time in each id, by the first of the platforms that it can be from, and that one's name."""
    length = pc.binary_length(ids)
    is_number = pc.and_(pc.ascii_is_decimal(ids), pc.and_(pc.greater(length, 14), pc.less(length, 20)))
    times, names = np.full(len(ids), NO_TIME), pa.nulls(len(ids), pa.string())
    if not is_number.true_count:
        return times, names
    numbers = null_where(ids, pc.invert(is_number)).cast(pa.uint64()).fill_null(0).to_numpy()
    for platform in platforms:
        if (milliseconds := platform.date_ids(numbers)) is not None:
            fits = (milliseconds > 0) & np.isnat(times)
            times[fits] = milliseconds[fits].astype("M8[ms]")
            names = pc.if_else(fits, platform.name, names)
    return times, names


def repair_ids(ids: pa.Array) -> pa.Array:
    """Turn 12.0 back into 12. What 4.81E+15 once was cannot be known, so that is null."""
    ids = read_names(ids)
    return rewrite_matches(ids, FLOAT, _repair_float) if find_bytes(ids, b".+").true_count else ids


def _repair_float(text: str) -> str | None:
    number = Decimal(text)
    has_lost_digits = number >= 2**53 or (number >= 1e11 and int(number.as_tuple().exponent) > 0)
    return None if has_lost_digits or number % 1 else str(int(number))


def find_owners(rows: Rows, found: Ids, instants: np.ndarray, is_date_only: np.ndarray) -> pa.Array:
    """Return the platform whose own id each id is: as the format says, or as the time in the id bears out."""
    gap = (found.times - instants) / np.timedelta64(1, "s")
    is_same_time = ~np.isnan(match_offsets(instants, found.times))
    is_same_day = is_date_only & (abs(gap - HALF_DAY_S) <= HALF_DAY_S + WIDEST_ZONE_S)
    owners = null_where(found.platforms, pa.array(~(is_same_time | is_same_day)))
    for platform in PLATFORMS.values():
        if platform.id_prefix and (has_prefix := pc.starts_with(found.ids, platform.id_prefix)).true_count:
            owners = pc.if_else(has_prefix.fill_null(False), platform.name, owners)
    if rows.format.has_own_ids:
        is_own = (
            pc.match_substring_regex(found.ids, rows.platform.id_shape)
            if rows.is_table
            else found.ids.is_valid()
        )
        owners = pc.if_else(is_own.fill_null(False), rows.format.platform, owners)
    return owners
