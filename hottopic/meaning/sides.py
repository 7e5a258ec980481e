"""The sides that meaning adds to those that words and times find."""

import numpy as np

from hottopic.cluster.peaks import constants as detector
from hottopic.cluster.peaks.labels import Labels
from hottopic.meaning.graph import Graph
from hottopic.meaning.overlaps import intersect
from hottopic.meaning.parts import divide_topics
from hottopic.meaning.sampling import Sample


def recall_topics(parts: Labels, topics: Labels, by_words: Labels) -> Labels:
    """Return `parts` with each theme replaced by the word topics that went mostly into one of `topics`.

    They become the sides of a theme, so that what words have found is still shown.
    """
    overlaps = intersect(topics, by_words, detector.MIN_SIDE_POSTS)
    is_most = 2 * np.bincount(overlaps + 1)[overlaps + 1] > np.bincount(by_words + 1)[by_words + 1]
    recalled = np.where((overlaps >= 0) & is_most, parts.max() + 1 + overlaps, -1)
    return np.where(parts > by_words.max(), recalled, parts)


def add_unlike_parts(labels: Labels, sides: Labels, sample: Sample, graph: Graph) -> Labels:
    """Give a topic that has no sides its large parts as sides, if they mean different things.

    They may be two stories that share a place, or two aspects of one, and meaning cannot tell which. A window
    that is only sampled is left alone, since its sides would lack most of their posts.
    """
    if len(sample.rows) < len(sample.wordings):
        return sides
    sampled = labels[sample.rows]
    parts = divide_topics(graph, np.where(np.isin(sampled, labels[sides >= 0]), -1, sampled))
    part_of_post = np.append(parts, -1)[sample.places]
    return np.where(part_of_post >= 0, sides.max() + 1 + part_of_post, sides)
