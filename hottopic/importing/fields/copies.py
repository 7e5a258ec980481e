"""Tell apart the posts of one input that have the same time, author and text, and no id to be trusted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.identity import HASH_BYTES
from hottopic.posts import BY_CONTENT, COUNTS

Hashes = NDArray[np.int64]


class Copies:
    """Numbers look-alikes, so that another export of the same posts gets the same identities.

    Rows with different short ids are different posts. Two rows without ids are usually one post, crawled
    twice. They may well be two if the file gives no author and no seconds (people share a headline in the
    same minute), or no time of day (an account repeats itself). Then different counts tell them apart or,
    failing those, being different rows of a file without authors.

    What tells a row from its look-alikes (its id, its counts or its position) is called its variant.
    """

    def __init__(self) -> None:
        self._rows = 0
        # Every content so far with its first variant, in sorted runs. A dict would take six times the memory.
        self._runs: list[tuple[Hashes, Hashes]] = []
        self._numbers: dict[int, dict[int, int]] = {}  # by content and variant, for repeated contents only

    def tell_apart(
        self,
        namespaces: pa.Array,
        ids: pa.Array,
        rows: Rows,
        written_times: pa.Array,
        authors: pa.Array,
        is_date_only: np.ndarray,
    ) -> tuple[pa.Array, pa.Array]:
        """Complete what `identify` gave: add "-2", "-3" and so on to the hashes of later look-alikes."""
        has_no_id = pc.equal(namespaces, BY_CONTENT)
        has_short_id = pc.match_substring_regex(namespaces, f"^[0-9a-f]{{{2 * HASH_BYTES}}}$")
        # A text and a date are too little to know a post by, so there the id stays part of the identity.
        has_short_id = pc.and_not(has_short_id, pc.and_(authors.is_null(), pa.array(is_date_only)))
        is_numbered, variants = has_short_id, ids
        if has_no_id.true_count:
            is_numbered = pc.or_(is_numbered, pc.and_(has_no_id, _is_vague(rows, written_times, authors)))
            variants = pc.if_else(has_no_id, self._list_variants(rows), ids)
        if not is_numbered.true_count:
            return namespaces, ids

        hashes = pc.if_else(has_no_id, ids, namespaces)
        contents = hashes.filter(is_numbered)
        numbers = self._count(_hash(contents), _hash(variants.filter(is_numbered)))
        suffixes = pa.array(numbers, mask=numbers == 1).cast(pa.string())
        numbered = pc.binary_join_element_wise(contents, suffixes, "-", null_handling="skip")
        hashes = pc.replace_with_mask(hashes, is_numbered, numbered)
        in_namespace = pc.binary_join_element_wise(BY_CONTENT, hashes, ":")
        return pc.if_else(has_short_id, in_namespace, namespaces), pc.if_else(has_no_id, hashes, ids)

    def _list_variants(self, rows: Rows) -> pa.Array:
        if _has_counts(rows):
            return pc.binary_join_element_wise(*map(rows.get, COUNTS), " ", null_handling="replace")
        first, self._rows = self._rows, self._rows + len(rows.positions)
        return pc.binary_join_element_wise(
            "row", pa.array(np.arange(first, self._rows)).cast(pa.string()), " "
        )

    def _count(self, contents: Hashes, variants: Hashes) -> NDArray[np.int64]:
        """Return each row's number among the variants of its content, from 1, in order of appearance."""
        distinct, first_rows, content_of_row = np.unique(contents, return_index=True, return_inverse=True)
        first_variants, is_new = variants[first_rows], np.ones(len(distinct), bool)
        for seen, seen_variants in self._runs:
            places = np.searchsorted(seen, distinct).clip(max=len(seen) - 1)
            is_seen = seen[places] == distinct
            first_variants[is_seen], is_new[is_seen] = seen_variants[places[is_seen]], False
        if is_new.any():
            self._remember(distinct[is_new], first_variants[is_new])

        numbers = np.ones(len(contents), np.int64)
        for row in np.flatnonzero(variants != first_variants[content_of_row]).tolist():
            later = self._numbers.setdefault(int(contents[row]), {})
            numbers[row] = later.setdefault(int(variants[row]), len(later) + 2)
        return numbers

    def _remember(self, contents: Hashes, variants: Hashes) -> None:
        # Merging runs of similar length keeps them few, without sorting everything for each chunk.
        while self._runs and len(self._runs[-1][0]) <= 2 * len(contents):
            seen, seen_variants = self._runs.pop()
            contents, variants = np.concatenate([seen, contents]), np.concatenate([seen_variants, variants])
        order = np.argsort(contents, kind="stable")
        self._runs.append((contents[order], variants[order]))


def _has_counts(rows: Rows) -> bool:
    return any(name in rows.values for name in COUNTS)


def _is_vague(rows: Rows, written_times: pa.Array, authors: pa.Array) -> pa.Array:
    """Tell which rows say so little that a look-alike may be another post."""
    has_seconds, has_clock = (
        pc.match_substring_regex(written_times, pattern).fill_null(False)
        for pattern in (r"\d:\d\d:\d\d|^\d{9}", r"\d:\d\d|^\d{9}")
    )
    return pc.if_else(authors.is_null(), pc.invert(has_seconds), pc.and_not(_has_counts(rows), has_clock))


def _hash(texts: pa.Array) -> Hashes:
    """Python's own hash is enough, since these never leave the process."""
    return np.fromiter(map(hash, texts.to_numpy(False)), np.int64, len(texts))
