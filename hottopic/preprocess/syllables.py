"""Words that are written as two syllables with a space between, as most Vietnamese words are.

One syllable has many meanings: "cây" is a tree, "cây xăng" a petrol station and "cây số" a kilometre. So a
pair of neighbouring syllables is one more term. Like a mention, it links posts and is never shown.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hottopic.preprocess.sequences import Sequences


def pair_syllables(posts: Sequences, syllables: pa.Array) -> Sequences:
    """Return each post's pairs of neighbouring syllables, as terms.

    `syllables` has the term of each word of `posts`, or null if that word is no syllable.
    """
    places = posts.find_uses(syllables.is_valid().to_numpy(False))
    rows = posts.find_rows(places)
    is_first = (np.diff(places) == 1) & (np.diff(rows) == 0)
    firsts, rows = places[:-1][is_first], rows[:-1][is_first]
    left, right = posts.tokens[firsts], posts.tokens[firsts + 1]
    joined = pc.binary_join_element_wise(syllables.take(left), syllables.take(right), "_")
    pairs = Sequences.from_strings(joined, posts.days[left])
    offsets = np.append(0, np.bincount(rows, minlength=len(posts)).cumsum()).astype(np.int32)
    return Sequences(offsets, pairs.tokens, pairs.words, pairs.days)
