"""What of a post is given to the model."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.preprocess.cleaning import normalize_texts
from hottopic.preprocess.links import LINK

MAX_CHARACTERS = 1000
# Links and handles say nothing to a model, and without them copies of one text are equal.
_MARKUP = rf"{LINK}|(?:\bRT )?@[A-Za-z0-9_]+(?:[.@-][A-Za-z0-9_]+)*:?|#"


def prepare_texts(texts: pa.ChunkedArray) -> pa.Array:
    plain = normalize_texts(pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS))
    words = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(pc.replace_substring_regex(plain, _MARKUP, " ")))
    return pc.binary_join(words, pa.scalar(" ", plain.type))
