"""The words of topics' posts, by which the most typical posts are found."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import list_rows, pair_keys
from hottopic.report.search.indexing import count_by_topic, find_presence
from hottopic.report.search.scanning import split_words

OTHER_WORD_WEIGHT = 0.1  # beside a keyword's


class TopicWords:
    """The words of some topics' posts. `labels` numbers each text's topic from 0, in order."""

    def __init__(self, texts: pa.Array, labels: NDArray[np.intp]) -> None:
        uses, self.spellings = split_words(texts)
        self.presence = find_presence(uses)
        self.counts = count_by_topic(self.presence, labels)

    def score_posts(self, keywords: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        """Score each post by how many others of its topic share its words, above all the keywords."""
        own = split_words(pa.array([" ".join(each) for each in keywords], pa.string()))
        columns = pc.index_in(own.spellings, self.spellings).fill_null(len(self.spellings)).to_numpy()
        of_keywords = pair_keys(list_rows(own.uses), columns[own.uses.indices])
        counts = self.counts.tocoo()
        is_keyword = np.isin(pair_keys(counts.row, counts.col), of_keywords)
        weights = (counts.data - 1) * np.where(is_keyword, 1, OTHER_WORD_WEIGHT)
        # Both matrices go by word and then by topic, so each count stands for that many successive entries.
        posts, size = self.presence.indices, self.presence.shape[0]
        shared = np.bincount(posts, weights.repeat(counts.data), size)
        scores: NDArray[np.float64] = shared / np.sqrt(np.bincount(posts, minlength=size) + 1)
        return scores
