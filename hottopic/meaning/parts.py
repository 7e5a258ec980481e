"""The parts of a topic that mean different things, such as an earthquake and a typhoon in one country."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from hottopic.cluster.peaks.labels import Labels, number_by_size
from hottopic.matrices.groups import count_members
from hottopic.meaning import constants
from hottopic.meaning.communities import find_communities
from hottopic.meaning.graph import Graph, add_vectors, scale_vectors


def divide_topics(graph: Graph, labels: Labels) -> Labels:
    """Return each sampled post's part, numbered across all topics, or -1. A topic has none, or several.

    A topic's own edges are divided into communities, and those that mean much the same are joined again.
    """
    edges, parts = graph.edges, np.full(len(labels), -1, np.int32)
    for topic in np.flatnonzero(count_members(labels) >= 2 * constants.MIN_PART):
        rows = np.flatnonzero(labels == topic)
        pieces = find_communities(edges[rows][:, rows], 1, constants.PART_RUNS)
        pieces = number_by_size(pieces, constants.MIN_JUDGED)
        if pieces.max() < 1:
            continue
        centroids = scale_vectors(add_vectors(graph.vectors[rows], pieces))
        distances = 1 - (centroids @ centroids.T)[np.triu_indices(len(centroids), 1)]
        groups = fcluster(linkage(distances.clip(min=0), "average"), 1 - constants.PART_LIKENESS, "distance")
        least = max(constants.MIN_PART, constants.MIN_PART_SHARE * len(rows))
        found = number_by_size(np.append(groups, -1)[pieces], least)
        if found.max() >= 1:
            parts[rows[found >= 0]] = parts.max() + 1 + found[found >= 0]
    return parts
