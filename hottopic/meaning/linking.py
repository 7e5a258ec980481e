"""Joining what means the same in other words, such as one story in two languages."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.groups import count_members
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, scale_vectors
from hottopic.meaning.names import Names, are_foreign
from hottopic.meaning.overlaps import find_owners
from hottopic.meaning.parts import divide_topics


def move_parts(graph: Graph, names: Names, events: Labels) -> Labels:
    """Move each part of an event that tells the story of another.

    One word can tie two stories together, as "terremoto" ties an earthquake in Italian to another in Spanish.
    A part moves only to an event in another language: within one, words have already compared the two.
    """
    parts = divide_topics(graph, events)
    events = events.copy()
    # One move at a time, since each changes what the other parts are compared with.
    for _ in range(parts.max() + 1):
        if (move := _find_best_move(graph, names, events, parts)) is None:
            break
        events[move[0]] = move[1]
    return events


def _find_best_move(
    graph: Graph, names: Names, events: Labels, parts: Labels
) -> tuple[NDArray[np.bool_], int] | None:
    """Return which posts go to which event, or None if every part is where it belongs."""
    sums, sizes = graph.add_vectors(parts), count_members(parts)
    event_sums, event_sizes = graph.add_vectors(events), count_members(events)
    owners = find_owners(parts, events)
    centroids, others, rests = map(scale_vectors, (sums, event_sums, event_sums[owners] - sums))

    likeness = centroids @ others.T - _discount_words(graph.average_words(parts), graph.average_words(events))
    likeness[~are_foreign(names.share_languages(parts)[:, None], names.share_languages(events))] = -1
    likeness[:, event_sizes < constants.MIN_PART] = likeness[np.arange(len(sizes)), owners] = -1
    targets, is_similar = likeness.argmax(axis=1), likeness.max(axis=1) >= constants.MOVE_THRESHOLD
    is_large = sizes >= constants.MIN_PART_SHARE * event_sizes[owners]
    may_move = is_similar & is_large & (event_sizes[owners] - sizes >= constants.MIN_PART)
    gains = np.where(may_move, likeness.max(axis=1) - (centroids * rests).sum(axis=1), 0)
    if gains[part := gains.argmax()] < constants.MOVE_MARGIN:
        return None

    # Words put the rest with this part, so it comes along unless it is unrelated or suits a third event.
    owner, target = owners[part], targets[part]
    is_disputed = (is_similar & (owners == owner) & (targets != target)).any()
    follows = not is_disputed and rests[part] @ others[target] >= constants.FOLLOW_THRESHOLD
    return events == owner if follows else parts == part, int(target)


def link_topics(graph: Graph, names: Names, labels: Labels, granularity: float) -> NDArray[np.intp]:
    """Return for each topic the one that it becomes part of, which may be itself, by average linkage."""
    targets = np.arange(labels.max() + 1)
    compared = np.flatnonzero(count_members(labels) >= constants.MIN_LINKED)
    if len(compared) < 2:
        return targets
    words = graph.average_words(labels)[compared]
    discount = np.minimum(_discount_words(words, words), constants.MAX_WORD_DISCOUNT)
    firsts, seconds = np.triu_indices(len(compared), 1)
    likeness = (_compare_centroids(graph, labels, compared) - discount)[firsts, seconds]
    if len(near := np.flatnonzero(likeness >= constants.MIN_LIKENESS)):
        likeness[near] += names.weigh_pairs(labels, compared[firsts[near]], compared[seconds[near]])
    tree = linkage((1 - likeness).clip(min=0), "average")
    groups = fcluster(tree, (1 - constants.LINK_THRESHOLD) / max(granularity, 0.5) ** 0.5, "distance")
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    targets[compared] = compared[firsts][places]
    return targets


def _compare_centroids(graph: Graph, labels: Labels, compared: NDArray[np.intp]) -> NDArray[np.floating]:
    """Return the cosines between some topics, on a scale where unrelated ones have 0.

    The origin is the mean of the topics, with all other posts as one more. The mean of the posts would not
    do: a story that fills the day would lie at the origin, and only its languages' differences would remain.
    """
    groups = np.where(np.isin(labels, compared), np.searchsorted(compared, labels), len(compared))
    centroids = graph.add_vectors(groups) / count_members(groups)[:, None]
    directions = scale_vectors(centroids - centroids.mean(axis=0))
    cosines = directions @ directions.T
    # A few vectors around their own mean point away from each other, even if they are unrelated.
    usual = np.sort(cosines)[:, (len(cosines) - 2) // 2].clip(max=0)
    unrelated = (usual[:, None] + usual) / 2
    return ((cosines - unrelated) / (1 - unrelated))[: len(compared), : len(compared)]


def _discount_words(words: csr_array, others: csr_array) -> NDArray[np.floating]:
    """Return how much of two groups' likeness is put down to the words that they share."""
    return constants.WORD_DISCOUNT * (words @ others.T).toarray()
