"""How well a day's topics agree with labels that the method never saw.

Every function takes a value per post: `labels` numbers the true topics from 0, with -1 for a post that has no
label, and `ranks` is the rank of the topic that was found, with 0 for a post in no topic.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score, normalized_mutual_info_score

Numbers = NDArray[np.integer]


def count_overlaps(labels: Numbers, ranks: Numbers) -> sparse.csr_array:
    """Return the posts that each label (row) shares with each rank (column)."""
    both = (labels >= 0) & (ranks > 0)
    shape = (labels.max() + 1, ranks.max() + 1)
    return sparse.csr_array((np.ones(both.sum()), (labels[both], ranks[both])), shape=shape)


def score_pairs(labels: Numbers, ranks: Numbers) -> pd.DataFrame:
    """Return precision, recall and F for every label and topic that share a post.

    A post without a label counts against the precision of the topic that took it in.
    """
    overlaps = count_overlaps(labels, ranks).tocoo()
    label_posts = np.bincount(labels[labels >= 0])[overlaps.row]
    topic_posts = np.bincount(ranks)[overlaps.col]
    return pd.DataFrame(
        {
            "label": overlaps.row,
            "rank": overlaps.col,
            "precision": overlaps.data / topic_posts,
            "recall": overlaps.data / label_posts,
            "f": 2 * overlaps.data / (label_posts + topic_posts),
        }
    )


def score_labels(labels: Numbers, ranks: Numbers) -> pd.DataFrame:
    """Return a row per label: its posts, and the rank, precision, recall and F of its best topic."""
    posts = np.bincount(labels[labels >= 0])
    best = score_pairs(labels, ranks).sort_values(["f", "rank"], ascending=[False, True])
    best = best.drop_duplicates("label").set_index("label").reindex(range(len(posts)), fill_value=0)
    best.insert(0, "posts", posts)
    return best


def measure_accuracy(labels: Numbers, ranks: Numbers) -> float:
    """Return the share of labelled posts that the best one-to-one match of topics to labels gets right."""
    gains = count_overlaps(labels, ranks)
    gains.data += 1
    # The solver matches every label, so each is offered a topic of its own that gains no post.
    gains = sparse.hstack([gains, sparse.eye_array(gains.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(gains, maximize=True)
    return float((gains[rows, columns] - 1).sum() / (labels >= 0).sum())


def measure_agreement(labels: Numbers, ranks: Numbers) -> dict[str, float]:
    """Return NMI, AMI and ARI over the labelled posts. A post in no topic is a topic of its own."""
    labelled = labels >= 0
    found = np.where(ranks > 0, ranks, -np.arange(len(ranks)))[labelled]
    return {
        "nmi": float(normalized_mutual_info_score(labels[labelled], found)),
        "ami": float(adjusted_mutual_info_score(labels[labelled], found)),
        "ari": float(adjusted_rand_score(labels[labelled], found)),
    }
