"""Tell apart posts without an id that look the same."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.posts import COUNTS

SEEN_SCHEMA = pa.schema([("id", pa.string()), ("variant", pa.string())])


class Copies:
    """Numbers the look-alikes of one input, so that the same ids come out in any order of rows.

    Two rows with the same text and time are usually one post, crawled twice. They may well be two if
    the file gives no author and no seconds (people share a headline in the same minute), or no time of
    day (an account repeats itself). Then different counts tell them apart, or failing those, being
    different rows of a file without authors.
    """

    def __init__(self) -> None:
        self._seen = SEEN_SCHEMA.empty_table()

    def number(
        self, ids: pa.Array, is_derived: pa.Array, rows: Rows, written_times: pa.Array, authors: pa.Array
    ) -> pa.Array:
        """Add "-2", "-3" and so on to the derived ids of the second and later look-alikes."""
        has_counts = any(name in rows.values for name in COUNTS)
        has_seconds, has_clock = (
            pc.match_substring_regex(written_times, pattern).fill_null(False)
            for pattern in (r"\d:\d\d:\d\d|^\d{9}", r"\d:\d\d|^\d{9}")
        )
        is_vague = pc.if_else(authors.is_null(), pc.invert(has_seconds), pc.and_not(has_counts, has_clock))
        is_vague = pc.and_(is_vague, is_derived)
        if not is_vague.true_count:
            return ids
        if has_counts:
            counts = (rows.get(name).filter(is_vague) for name in COUNTS)
            variants = pc.binary_join_element_wise(*counts, " ", null_handling="replace")
        else:
            variants = pa.array(len(self._seen) + np.arange(is_vague.true_count)).cast(pa.string())
        new = pa.table([ids.filter(is_vague), variants], schema=SEEN_SCHEMA)
        earlier = self._seen.filter(pc.is_in(self._seen["id"], new["id"]))
        self._seen = pa.concat_tables([self._seen, new])

        numbers: dict[str, dict[str, int]] = defaultdict(dict)
        numbered = []
        for id, variant in zip(*pa.concat_tables([earlier, new]).to_pydict().values(), strict=True):
            number = numbers[id].setdefault(variant, len(numbers[id]) + 1)
            numbered.append(f"{id}-{number}" if number > 1 else id)
        return pc.replace_with_mask(ids, is_vague, pa.array(numbered[len(earlier) :], pa.string()))
