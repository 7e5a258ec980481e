"""The posts that are kept out of every topic."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.config.options import Options
from hottopic.posts import ADULT


def find_muted(posts: pa.Table, options: Options) -> NDArray[np.bool_]:
    """Tell which posts are adult, are by a muted author, or hold a muted word or phrase."""
    is_muted = np.zeros(len(posts), bool)
    if not options.adult_posts:
        is_muted |= pc.equal(posts["restriction"], ADULT).fill_null(False).to_numpy(False)
    if options.muted_authors:
        muted = _fold_names(pa.array(options.muted_authors))
        for column in ("author", "handle"):
            is_muted |= pc.is_in(_fold_names(posts[column]), muted).to_numpy(False)
    if options.muted_words:
        from hottopic.preprocess.whole_words import WholeWords  # spares most runs the import of `regex`

        is_muted |= WholeWords(options.muted_words).occur_in_each(posts["text"])
    return is_muted


def _fold_names(names: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.utf8_lower(pc.utf8_ltrim(pc.utf8_trim_whitespace(names), "@"))
