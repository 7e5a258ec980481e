"""How well a day's topics agree with labels that the method never saw.

The measures take two values per post: `labels` numbers the true topics from 0, with -1 for a post that has no
label, and `ranks` is the rank of the topic that was found, with 0 for a post in no topic.
"""

import time
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score, normalized_mutual_info_score

from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.pipeline.memory import analyse_days
from hottopic.posts import split_days

Numbers = NDArray[np.integer]


@dataclass(frozen=True)
class Evaluation:
    method: str
    overall: dict[str, float]  # each a mean over the days that have labels
    topics: pd.DataFrame  # a row per day and label, the largest first
    seconds: float | None  # not known for another tool


def evaluate_method(posts: pa.Table, timezone: str, options: Options) -> Evaluation:
    """Analyse posts without their column `label`, and score each day's topics against it."""
    truths = _list_truths(posts, timezone)
    start = time.perf_counter()
    days = list(analyse_days(posts.drop_columns("label"), timezone, options))
    seconds = time.perf_counter() - start
    return _score_days(
        options.method, truths, [day.rank_posts().fill_null(0).to_numpy() for day in days], seconds
    )


def evaluate_assignments(name: str, posts: pa.Table, timezone: str, topics: pa.Array) -> Evaluation:
    """Score the topics that another tool gave the posts. Each day's are ranked by size."""
    ranks = []
    for _, day_posts in split_days(posts.append_column("topic", topics), timezone):
        found = day_posts["topic"].to_pandas()
        ranks.append(found.value_counts().index.get_indexer(found) + 1)
    return _score_days(name, _list_truths(posts, timezone), ranks, None)


def _list_truths(posts: pa.Table, timezone: str) -> list[tuple[date, Numbers, pd.Index]]:
    truths = [(day, *number_labels(day_posts["label"])) for day, day_posts in split_days(posts, timezone)]
    if not any(len(names) for *_, names in truths):
        raise HottopicError("No post has a label. Name the column that holds them with --column label=NAME.")
    return truths


def _score_days(
    name: str,
    truths: list[tuple[date, Numbers, pd.Index]],
    ranks_by_day: list[Numbers],
    seconds: float | None,
) -> Evaluation:
    overall, topics = [], []
    for (day, labels, names), ranks in zip(truths, ranks_by_day, strict=True):
        if len(names):
            scores = score_labels(labels, ranks)
            overall.append(
                scores[["precision", "recall", "f"]].mean().to_dict()
                | {"accuracy": measure_accuracy(labels, ranks)}
                | measure_agreement(labels, ranks)
            )
            topics.append(pd.DataFrame({"day": day, "label": names}).join(scores))
    largest_first = pd.concat(topics).sort_values("posts", ascending=False, kind="stable")
    return Evaluation(name, pd.DataFrame(overall).mean().to_dict(), largest_first, seconds)


def number_labels(labels: pa.ChunkedArray) -> tuple[Numbers, pd.Index]:
    """Return each post's number for its label, and the labels' names. A blank is no label."""
    names = pd.Series(labels.to_pandas(), dtype="string").str.strip()
    return pd.factorize(names.mask(names == ""), sort=True)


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
