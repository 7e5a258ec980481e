"""How large and how hot each topic is."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hottopic.day import Day
from hottopic.posts import COUNTS
from hottopic.rank.ranking import MEASURE_SCHEMA
from hottopic.rank.sharing import Floats, SharedTerms, find_shared_terms, measure_sameness
from hottopic.rank.voices import add_by_author, estimate_influence, find_counted, number_authors
from hottopic.vectorize.rows import find_originals
from hottopic.vectorize.timing import compare_timing

HALF_FOCUS = 1.0  # shared terms, besides the commonest
LEAST_FOCUS = 0.02
BURST_POWER = 1.0
UNKNOWN_NOVELTY = 0.5
TEMPLATE_SAMENESS = 0.7
TEMPLATE_WEIGHT = 0.5
COPY_POWER = 0.5
MIN_AUTHORS = 5  # of a template, and of a hot topic
HOT_HEAT = 0.11  # over the root of the day's posts, which is how chance gatherings grow
HOT_NOVELTY = 0.3


def measure_topics(day: Day, labels: NDArray[np.int32]) -> pa.Table:
    """Return MEASURE_SCHEMA, row i for label i. Heat is voices x focus x burst x novelty squared."""
    sizes = _add_up(labels, None)
    authors = number_authors(day.posts)
    speakers = authors if authors.any() else np.arange(len(authors))  # one account: its posts are counted
    is_own = day.posts["repost_of"].is_null().to_numpy()
    influence = estimate_influence(day.posts, labels)

    (author_counts,) = add_by_author(labels, authors, np.ones(len(labels)))
    (writers,) = add_by_author(labels, authors, is_own.astype(float))
    sameness = measure_sameness(day, np.where(is_own, labels, -1), len(sizes))
    is_template = (sameness >= TEMPLATE_SAMENESS) & (writers >= np.maximum(MIN_AUTHORS, author_counts / 2))
    weights = _weigh_copies(day, labels, speakers, is_own, is_template)
    speaker_counts, plain_voices, voices = add_by_author(
        labels, speakers, np.ones(len(labels)), weights, weights * influence
    )

    shared = find_shared_terms(day, labels)
    depth = shared.count_beyond_first()
    focus = LEAST_FOCUS + depth**2 / (depth**2 + HALF_FOCUS**2)
    burst = np.where(is_template, TEMPLATE_WEIGHT, _measure_burst(day, labels, sizes))
    novelty = _measure_novelty(day, shared)
    heat_per_voice = focus * burst * novelty**2
    is_hot = (
        (speaker_counts >= MIN_AUTHORS)
        & (novelty >= HOT_NOVELTY)
        & (plain_voices * heat_per_voice >= HOT_HEAT * np.sqrt(len(labels)))
    )
    columns = {
        "posts": sizes,
        "authors": author_counts.astype(np.int32),
        "engagement": _add_engagement(day.posts, labels),
        "influence": _add_up(labels, influence),
        "heat": voices * heat_per_voice,
        "lift": _measure_lift(day, shared),
        "is_template": is_template,
        "is_hot": is_hot,
    }
    return pa.table(columns, MEASURE_SCHEMA)


def _add_up(labels: NDArray[np.int32], values: NDArray | None) -> NDArray:
    return np.bincount(labels + 1, values)[1:]


def _weigh_copies(
    day: Day, labels: NDArray[np.int32], speakers, is_own: NDArray[np.bool_], is_template: NDArray[np.bool_]
) -> Floats:
    """Let n posts of the same wording count as the root of n. Reposts count in full."""
    wordings = np.where(
        np.append(is_template, False)[labels], len(labels) + labels, find_originals(day.terms.counts)
    )
    return np.where(is_own, np.bincount(wordings, is_own).clip(min=1)[wordings] ** -COPY_POWER, 1)


def _measure_burst(day: Day, labels: NDArray[np.int32], sizes: NDArray[np.intp]) -> Floats:
    """Return how much closer in time a topic's posts are to each other than to the day's."""
    closeness = compare_timing(labels, day.hours, np.arange(len(sizes))[:, None])[:, 0]
    # A few posts fall close together by chance, so the figure is trusted as the topic grows.
    return closeness ** (BURST_POWER * sizes / (sizes + 10))


def _measure_novelty(day: Day, shared: SharedTerms) -> Floats:
    """Return how far a topic's terms are above their usual rate. It takes days to show that they are not."""
    if day.novelty is None:
        return np.full(shared.chances.shape[0], UNKNOWN_NOVELTY)
    doubt = 1 / (len(day.history) + 1)
    return doubt + (1 - doubt) * shared.average(day.novelty, 0.0)


def _measure_lift(day: Day, shared: SharedTerms) -> Floats | pa.Array:
    if day.usual_rates is None:
        return pa.nulls(shared.chances.shape[0], pa.float64())
    least = 1 / sum(earlier.posts for earlier in day.history)  # a term never seen counts as seen once
    return 1 / shared.average(np.maximum(day.usual_rates, least) / np.maximum(day.rates, 1e-12), 1.0)


def _add_engagement(posts: pa.Table, labels: NDArray[np.int32]) -> pa.Array:
    totals = np.sum([_add_up(labels, posts[name].fill_null(0).to_numpy()) for name in COUNTS], axis=0)
    return pa.array(totals.clip(0, 2**62).astype(np.int64), mask=_add_up(labels, find_counted(posts)) == 0)
