"""The sides that meaning adds to those that words and times find."""

import numpy as np

from hottopic.cluster.peaks import constants as detector
from hottopic.cluster.peaks.labels import Labels, count_members
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, scale_vectors
from hottopic.meaning.overlaps import find_owners, intersect
from hottopic.meaning.sampling import Sample


def recall_topics(topics: Labels, by_words: Labels) -> Labels:
    """Return the word topics that went mostly into one new topic, numbered after all of `topics`.

    They become the sides of a theme, so that what words have found is still shown.
    """
    overlaps = intersect(topics, by_words, detector.MIN_SIDE_POSTS)
    is_most = 2 * np.bincount(overlaps + 1)[overlaps + 1] > np.bincount(by_words + 1)[by_words + 1]
    return np.where((overlaps >= 0) & is_most, topics.max() + 1 + overlaps, -1)


def add_unlike_parts(
    labels: Labels, sides: Labels, sample: Sample, graph: Graph, communities: Labels
) -> Labels:
    """Give a topic that has no sides its large parts as sides, if they mean different things.

    They may be two stories that share a place, or two aspects of one, and meaning cannot tell which. A window
    that is only sampled is left alone, since its sides would lack most of their posts.
    """
    sampled = labels[sample.rows]
    undivided = np.where(np.isin(sampled, labels[sides >= 0]), -1, sampled)
    parts = intersect(undivided, communities, constants.MIN_PART)
    if len(sample.rows) < len(sample.wordings) or parts.max() < 0:
        return sides
    owners, sums = find_owners(parts, sampled), graph.add_vectors(parts)
    likeness = (scale_vectors(sums) * scale_vectors(graph.add_vectors(sampled)[owners] - sums)).sum(axis=1)
    is_side = count_members(parts) >= constants.MIN_PART_SHARE * count_members(sampled)[owners]
    is_side &= likeness < constants.SIDE_LIKENESS
    is_side &= np.bincount(owners, is_side)[owners] >= 2
    part_of_post = np.append(parts, -1)[sample.places]
    return np.where(np.append(is_side, False)[part_of_post], sides.max() + 1 + part_of_post, sides)
