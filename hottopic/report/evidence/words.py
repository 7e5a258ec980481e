"""The words of topics' posts, by which the most typical posts are found."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import list_rows, pair_keys
from hottopic.report.search.indexing import count_by_topic
from hottopic.report.search.scanning import split_words

OTHER_WORD_WEIGHT = 0.1  # beside a keyword's


class TopicWords:
    """`labels` numbers each text's topic from 0, in order."""

    def __init__(self, texts: pa.Array, labels: NDArray[np.intp]) -> None:
        (self.uses, self.spellings), self.labels = split_words(texts), labels
        self.counts = count_by_topic(self.uses, labels).tocsr()

    def score_posts(self, keywords: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        """Score each post by how many others of its topic share its words, above all the keywords."""
        own = split_words(pa.array([" ".join(each) for each in keywords], pa.string()))
        columns = pc.index_in(own.spellings, self.spellings).fill_null(len(self.spellings)).to_numpy()
        of_keywords = pair_keys(list_rows(own.uses), columns[own.uses.indices])
        is_keyword = np.isin(pair_keys(list_rows(self.counts), self.counts.indices), of_keywords)
        weights = self.counts.astype(np.float64)
        weights.data = (weights.data - 1) * np.where(is_keyword, 1, OTHER_WORD_WEIGHT)

        has_word = self.uses.copy()
        has_word.sum_duplicates()
        post_of = list_rows(has_word)
        shared = weights[self.labels[post_of], has_word.indices] if has_word.nnz else np.zeros(0)
        scores: NDArray[np.float64] = np.bincount(post_of, shared, len(self.labels)) / np.sqrt(
            np.diff(has_word.indptr) + 1
        )
        return scores
