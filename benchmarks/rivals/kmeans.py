"""The quickest thing to write instead: TF-IDF and mini-batch k-means, with sqrt(posts / 2) topics a day."""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from benchmarks.rivals import make_parser, write_assignments


def find_topics(texts: list[str]) -> ArrayLike:
    return make_pipeline(
        TfidfVectorizer(stop_words="english", min_df=2, dtype=np.float32),
        MiniBatchKMeans(round(sqrt(len(texts) / 2)), batch_size=4096, random_state=0),
    ).fit_predict(texts)


if __name__ == "__main__":
    write_assignments(make_parser(__doc__).parse_args(), find_topics)
