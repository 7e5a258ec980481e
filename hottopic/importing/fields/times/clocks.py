"""Split a column of written times into times of day, read as a column, and dates, parsed once each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.fields.times.dates import WrittenDate, parse_written_date
from hottopic.matrices.string_columns import find_bytes, null_where, rewrite_matches, to_mask

CLOCK = (
    r"^(?P<before>.*?)T?(?P<hour>\d\d?)(?::|[时時点點]|시 ?)(?P<minute>\d\d)(?:分|분 ?)?"
    r"(?::?(?P<second>\d\d(?:\.\d+)?)(?:,\d{3}|[秒초])?)?(?P<after>(?:\D.*)?)$"
)
# 14h05, as in French and Portuguese, and 14.05 after the year, as in Indonesian and Finnish.
OTHER_CLOCKS = [
    (r"(\d) ?h ?(\d\d)(?:min)?\b", r"\1:\2"),
    (r"(\d{4}(?:-\d\d-\d\d)?,? (?:\pL+ )?\d\d?)\.(\d\d)\.(\d\d)\b", r"\1:\2:\3"),
    (r"(\d{4}(?:-\d\d-\d\d)?,? (?:\pL+ )?\d\d?)\.(\d\d)\b", r"\1:\2"),
    (r"(\d[./]\d\d?[./]\d\d,? \d\d?)\.(\d\d)\b", r"\1:\2"),
]
COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:T?([0-2]\d)([0-5]\d)([0-5]\d)?(Z?))?$"
# With fewer digits before an exponent, a spreadsheet has rounded the time away.
NUMBER = r"^(\d{1,19}(\.\d+)?|\d\.\d{9,}[eE]\+?\d\d?)$"
EXCEL_EPOCH_DAYS = 25_569
MAX_TIME_BYTES = 200
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    (0x200B, 0x200E, 0x200F), 0x20
)


@dataclass(frozen=True)
class Split:
    dates: list[WrittenDate]  # the distinct ones
    codes: np.ndarray  # each row's position in `dates`
    seconds: np.ndarray  # since midnight; NaN for a clock that cannot be
    has_clock: np.ndarray

    def spread(self, name: str, dtype: str) -> np.ndarray:
        """Return one attribute of each row's date."""
        return np.array([getattr(written, name) for written in self.dates], dtype)[self.codes]


def list_dates(texts: pa.Array) -> Iterator[WrittenDate]:
    return iter(split_clocks(tidy_times(unquote(texts)), is_in_china=False).dates)


def unquote(texts: pa.Array) -> pa.Array:
    """Remove the quotes that are left when a JSON value is written into a cell."""
    return pc.ascii_trim(texts, "\"'") if find_bytes(texts, b"\"'").true_count else texts


def tidy_times(texts: pa.Array) -> pa.Array:
    texts = null_where(texts, pc.greater(pc.binary_length(texts), MAX_TIME_BYTES))
    return rewrite_matches(texts, r"[^ -~]", lambda text: " ".join(text.translate(HALF_WIDTH).split()))


def split_numbers(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Return the Unix times, and the other texts, with 20250331 and Excel's day numbers spelled out."""
    is_compact = pc.match_substring_regex(texts, COMPACT)
    if is_compact.true_count:
        spelled = pc.replace_substring_regex(texts, COMPACT, r"\1-\2-\3 \4:\5\6\7")
        texts = pc.if_else(is_compact, pc.utf8_rtrim(spelled, " :"), texts)
    is_number = pc.match_substring_regex(texts, NUMBER)
    numbers = null_where(texts, pc.invert(is_number)).cast(pa.float64()).to_numpy(zero_copy_only=False)
    # The size of the number tells nanoseconds, microseconds, milliseconds and seconds apart.
    scale = np.select(
        [numbers >= limit for limit in (1e19, 1e17, 1e14, 1e11, 1e8)], [np.nan, 1e-3, 1, 1e3, 1e6], np.nan
    )
    epochs = (numbers * scale).round().astype("m8[us]") + np.datetime64(0, "us")
    texts = null_where(texts, is_number)
    is_serial = (numbers > EXCEL_EPOCH_DAYS) & (numbers < 80_000)
    if is_serial.any():
        serials = numbers[is_serial] - EXCEL_EPOCH_DAYS
        moments = (serials * 86_400).round().astype("m8[s]") + np.datetime64(0, "s")
        spelled = np.datetime_as_string(moments, "s" if (serials % 1).any() else "D")
        texts = pc.replace_with_mask(texts, pa.array(is_serial), pa.array(spelled.tolist()))
    return epochs, texts


def split_clocks(texts: pa.Array, is_in_china: bool) -> Split:
    parts = pc.extract_regex(texts, CLOCK)
    if parts.null_count > texts.null_count and find_bytes(texts, b"h.").true_count:
        rewritten = texts
        for pattern, replacement in OTHER_CLOCKS:
            rewritten = pc.replace_substring_regex(rewritten, pattern, replacement)
        texts = pc.if_else(parts.is_null(), rewritten, texts)
        parts = pc.extract_regex(texts, CLOCK)
    before, *clock, after = parts.flatten()
    hour, minute, second = (
        null_where(part, pc.equal(part, "")).cast(pa.float64()).fill_null(0).to_numpy() for part in clock
    )
    around = pc.coalesce(pc.binary_join_element_wise(before, after, "\n"), texts, "?").dictionary_encode()
    dates = [
        parse_written_date(*text.partition("\n")[::2], is_in_china) for text in around.dictionary.to_pylist()
    ]
    codes, has_clock = around.indices.to_numpy(), to_mask(parts.is_valid())
    is_possible = (hour < 24) & (minute < 60) & (second < 61)
    first_hour = np.array([written.first_hour for written in dates], float)[codes]
    is_twelve_hour = has_clock & ~np.isnan(first_hour) & (hour <= 12)
    hour = np.where(is_twelve_hour, first_hour + (hour - first_hour) % 12, hour)
    return Split(dates, codes, np.where(is_possible, hour * 3600 + minute * 60 + second, np.nan), has_clock)
