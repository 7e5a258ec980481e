"""Function words, and the language that they show a post to be in."""

from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.preprocess.stemmers import LANGUAGES

CODES = tuple(LANGUAGES)
# In function words. One stray "de" or "die" must not take a post out of the language of its whole day.
HEAD_START = 1.5


@cache
def read_stop_words(language: str) -> frozenset[str]:
    listing = files("hottopic.preprocess") / "stop_words" / f"{language}.txt"
    return frozenset(listing.read_text(encoding="utf-8").split())


def choose_languages(counts: csr_array, words: pa.Array, declared: pa.ChunkedArray) -> NDArray[np.intp]:
    """Return each post's place in CODES, given its counts of lower-case words and its `lang`."""
    is_stop_word = np.column_stack(
        [pc.is_in(words, pa.array(list(read_stop_words(code)))).to_numpy(False) for code in CODES]
    )
    votes = counts @ is_stop_word.astype(np.float32)
    # What a platform declares is often the author's setting and not the post's language, so it only votes.
    named = pc.index_in(pc.utf8_lower(pc.utf8_slice_codeunits(declared, 0, 2)), pa.array(CODES))
    votes += HEAD_START * (named.fill_null(-1).to_numpy()[:, None] == np.arange(len(CODES)))
    is_clear = votes.max(axis=1) >= 2
    posts_in = np.bincount(votes[is_clear].argmax(axis=1), minlength=len(CODES))
    posts_in[CODES.index("en")] += len(votes) // 20 + 1  # for a day of headlines, or of another script
    return (votes + HEAD_START * posts_in / posts_in.sum()).argmax(axis=1)
