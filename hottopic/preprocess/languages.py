"""Function words, and the language that they show a post to be in."""

from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

# Each has a file in stop_words/. Of two that fit a post equally well, the first is chosen.
LANGUAGES = ("en", "fr", "es", "pt", "de", "it", "nl", "id", "tr", "ru")
# Their function words can be taken for no other's, so they are dropped from every post.
OWN_SCRIPT = ("zh", "ja", "ar")
# In function words. One stray "de" or "die" must not take a post out of the language of its whole day.
HEAD_START = 1.5
# Function words of other languages that are common words or names in English.
ALSO_ENGLISH = "al bin car con dan den die door era font hat hay man met par pro sea sin solo son ton van war"


@cache
def read_stop_words(language: str) -> frozenset[str]:
    listing = files("hottopic.preprocess") / "stop_words" / f"{language}.txt"
    return frozenset(listing.read_text(encoding="utf-8").split())


def choose_languages(counts: csr_array, words: pa.Array) -> NDArray[np.intp]:
    """Return each post's place in LANGUAGES, given its counts of lower-case words.

    What a platform declares is not read: it is often the author's setting, and would part identical texts.
    """
    lists = [pa.array(list(read_stop_words(language))) for language in LANGUAGES]
    places = np.flatnonzero(pc.is_in(words, pa.concat_arrays(lists)).to_numpy(False))
    found = words.take(places)
    is_listed = np.column_stack([pc.is_in(found, listed).to_numpy(False) for listed in lists])
    # A lone letter of ASCII is as likely an initial.
    is_doubtful = pc.or_(
        pc.equal(pc.binary_length(found), 1), pc.is_in(found, pa.array(ALSO_ENGLISH.split()))
    )
    worth = np.where(is_doubtful.to_numpy(False), 0.25, 1)
    votes = counts[:, places].sign() @ (is_listed * worth[:, None]).astype(np.float32)
    posts_in = np.bincount(votes[votes.max(axis=1) >= 2].argmax(axis=1), minlength=len(LANGUAGES))
    posts_in[LANGUAGES.index("en")] += len(votes) // 20 + 1  # for a day of headlines, or of another script
    return (votes + HEAD_START * posts_in / posts_in.sum()).argmax(axis=1)
