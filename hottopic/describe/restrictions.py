"""Which posts may be quoted. A restricted post may not, and neither may a post that repeats its text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.describe.constants import COMPARED_LETTERS, MIN_SENTENCE_BYTES
from hottopic.matrices.arrays import Flags, Places
from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.links import LINK

_NOT_TEXT = rf"{LINK}|\b[rqm]t @[\w.@-]*|@[\w.@-]+"
_CHINESE_TAG = r"#[^#\s]*\p{Han}[^#\s]*#"
_SENTENCE_END = r"[\n.!?:;。\"“”«»【】]+"


def find_quotable(posts: pa.Table, rows: Places) -> Flags:
    """Tell which of these rows of a window's posts may be a title, an example or the source of a name."""
    is_restricted = posts["restriction"].is_valid()
    if not pc.any(is_restricted).as_py():
        return np.ones(len(rows), bool)
    posts = posts.select(["id", "text", "repost_of", "quote_of", "restriction"])
    restricted, candidates = posts.filter(is_restricted), posts.take(rows)
    is_quotable = candidates["restriction"].is_null().to_numpy().copy()
    for column in ("repost_of", "quote_of"):
        is_quotable &= ~pc.is_in(candidates[column], restricted["id"]).to_numpy()

    left = np.flatnonzero(is_quotable)
    if len(left):
        # A restricted account that reposts an open post does not make that post's words its own.
        is_of_open_post = pc.is_in(restricted["repost_of"], posts["id"].filter(pc.invert(is_restricted)))
        _, withheld = _list_passages(restricted["text"].filter(pc.invert(is_of_open_post)))
        owners, passages = _list_passages(candidates["text"].take(left))
        is_quotable[left[owners[pc.is_in(passages, withheld).to_numpy(False)]]] = False
    return is_quotable


def _list_passages(texts: pa.ChunkedArray) -> tuple[Places, pa.Array]:
    """Return the letters that begin and end each text and each sentence, and the text that each is from."""
    plain = pc.replace_substring_regex(pc.utf8_lower(normalize_texts(texts)), _NOT_TEXT, "\n")
    plain = pc.replace_substring_regex(plain, _CHINESE_TAG, "\n")
    plain = pc.replace_substring_regex(plain, _SENTENCE_END, "\n")
    plain = pc.replace_substring_regex(plain, r"[^\pL\pN\n]+", "")
    split = pc.split_pattern(plain, "\n")
    is_long = pc.greater_equal(pc.binary_length(split.flatten()), MIN_SENTENCE_BYTES)
    wholes = pc.replace_substring(plain, "\n", "")
    has_letters = pc.not_equal(wholes, "")
    passages = pa.concat_arrays([split.flatten().filter(is_long), wholes.filter(has_letters)])
    owners = np.append(pc.list_parent_indices(split).filter(is_long), np.flatnonzero(has_letters))
    ends = [
        pc.utf8_slice_codeunits(passages, *span) for span in ((0, COMPARED_LETTERS), (-COMPARED_LETTERS,))
    ]
    return np.tile(owners, 2), pa.concat_arrays(ends)
