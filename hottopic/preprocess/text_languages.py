"""The language of whole texts."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.preprocess.identifying import identify_languages
from hottopic.preprocess.languages import Language
from hottopic.preprocess.words import split_words


def identify_texts(texts: pa.ChunkedArray) -> tuple[list[Language], NDArray[np.intp]]:
    """Return the languages in some texts, and for each text the place there of that of most of its words."""
    one_day = np.zeros(len(texts), np.int32)
    words, languages = identify_languages(split_words(texts).part_days(one_day), one_day)
    has_word = words.to_matrix()
    counts = [has_word[:, part].sum(axis=1) for _, part in languages] or [np.zeros(len(texts))]
    return [language for language, _ in languages], np.argmax(counts, axis=0)
