"""Time zones: as they are written, and as the ids of posts reveal them."""

import re
from datetime import timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BEIJING, TOKYO = "+08:00", "+09:00"
# Abbreviations of several zones, such as IST and AST, are left out. CST is Beijing's in a Chinese file.
ABBREVIATIONS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST COT PET",
    -4: "EDT CLT BOT VET",
    -3.5: "NST",
    -3: "BRT ART UYT CLST",
    -2.5: "NDT",
    -2: "BRST",
    0: "Z UTC GMT WET",
    1: "BST CET WEST WAT MEZ",
    2: "CEST EET SAST CAT MESZ",
    3: "EEST MSK EAT TRT IDT",
    5: "PKT",
    5.75: "NPT",
    6.5: "MMT",
    7: "WIB ICT",
    8: "HKT SGT MYT PHT WITA AWST 北京时间",
    9: "JST KST WIT 日本時間",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
HOURS = {name: hours for hours, names in ABBREVIATIONS.items() for name in names.split()}
ZONE = re.compile(
    r"(?:UTC|GMT)?\s?(?P<sign>[+\-−])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d)(?: UTC| ?[(\[].*)?"
    rf"|\(?(?<![A-Za-z])(?P<name>{'|'.join(HOURS)})(?![A-Za-z+\-−])\)?"
)
UNKNOWN_ZONE = re.compile(r"(?<![A-Za-z])(?!OCT|SEPT|SET|OUT|OKT|SAT|MRT|AGT)[A-Z]{1,4}T(?![A-Za-z])")
# Exports round times down to the minute, and every zone is a whole number of quarter hours from UTC.
QUARTER_HOUR_S, SLACK_S, WIDEST_ZONE_S = 900, 62, 14 * 3600
MIN_AGREEING_IDS, MIN_AGREEING_SHARE = 3, 0.05


def measure_offset(zone: re.Match[str], is_in_china: bool) -> timedelta:
    """Return how far ahead of UTC a match of `ZONE` is."""
    if zone["name"]:
        return timedelta(hours=8 if is_in_china and zone["name"] == "CST" else HOURS[zone["name"]])
    offset = timedelta(hours=int(zone["hours"]), minutes=int(zone["minutes"] or 0))
    return offset if zone["sign"] == "+" else -offset


def write_offset(offset: timedelta) -> str:
    minutes = offset // timedelta(minutes=1)
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def find_zone_in_name(name: str, is_in_china: bool) -> str | None:
    """Return the zone that a column's name states, as in "Time (EST)", in the form +HH:MM."""
    zone = ZONE.search(name.upper().replace("_", " "))
    return write_offset(measure_offset(zone, is_in_china)) if zone else None


def to_utc(local: np.ndarray, zone: str) -> np.ndarray:
    if zone == "UTC":
        return local
    zoned = pc.assume_timezone(pa.array(local), zone, ambiguous="earliest", nonexistent="latest")
    return zoned.to_numpy(zero_copy_only=False).copy()


def match_offsets(written: np.ndarray, id_times: np.ndarray) -> np.ndarray:
    """Return the seconds by which each written time is ahead of its id's; NaN if no zone explains that."""
    gap = (written - id_times) / np.timedelta64(1, "s")
    offsets = np.round(gap / QUARTER_HOUR_S) * QUARTER_HOUR_S
    fits = (abs(offsets) <= WIDEST_ZONE_S) & (offsets - gap >= -2) & (offsets - gap <= SLACK_S)
    return np.where(fits, offsets, np.nan)


class ShownOffsets:
    """The offsets from UTC that one input's ids have shown, by the local time of their rows."""

    def __init__(self) -> None:
        self._times = np.array([], "M8[us]")
        self._offsets = np.array([], float)

    def __len__(self) -> int:
        return len(self._times)

    def learn(self, local: np.ndarray, id_times: np.ndarray) -> np.ndarray:
        """Remember the offsets that these rows show, and return each row's, or NaN."""
        offsets = match_offsets(local, id_times)
        is_dated, fits = ~np.isnat(id_times - local), ~np.isnan(offsets)
        if not fits.any():
            return offsets
        if (is_dated & ~fits).any():
            # The link may be that of the post under which the row is a reply, and fit only by chance.
            needed = max(MIN_AGREEING_IDS, MIN_AGREEING_SHARE * len(np.unique(id_times[is_dated])))
            for offset in np.unique(offsets[fits]):
                if len(np.unique(id_times[offsets == offset])) < needed:
                    offsets[offsets == offset] = np.nan
            fits = ~np.isnan(offsets)
        # One offset an hour is enough to place a change to summer time.
        hours = np.concatenate([self._times, local[fits].astype("M8[h]")])
        self._times, first = np.unique(hours, return_index=True)
        self._offsets = np.concatenate([self._offsets, offsets[fits]])[first]
        return offsets

    def find_nearest(self, local: np.ndarray) -> np.ndarray:
        """Return for each row the offset that was shown nearest to it in time."""
        midpoints = self._times[:-1] + np.diff(self._times) / 2
        return self._offsets[np.searchsorted(midpoints, local)]
