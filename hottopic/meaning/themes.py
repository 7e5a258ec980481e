"""Giving the posts that are in no event to an event that surrounds them, or to a theme."""

import numpy as np
from numpy.typing import NDArray

from hottopic.cluster.peaks.labels import Labels
from hottopic.matrices.groups import count_members
from hottopic.meaning import constants
from hottopic.meaning.graph import Graph, scale_vectors
from hottopic.meaning.overlaps import intersect


def join_events(graph: Graph, events: Labels, is_stray: NDArray[np.bool_]) -> Labels:
    """Add each stray post to the event that has most of its close neighbours, if it fits as members do."""
    if events.max() < 0:
        return events
    around = events[graph.neighbours[:, : constants.CLOSE_NEIGHBOURS]]
    likeliest = np.sort(around)[:, around.shape[1] // 2]  # a value that fills most of a row is its median
    is_surrounded = (around == likeliest[:, None]).mean(axis=1) >= constants.JOINING_SUPPORT
    fit = (graph.vectors * scale_vectors(graph.add_vectors(events))[likeliest]).sum(axis=1)
    usual_fit = np.sqrt(graph.measure_cohesion(events).clip(min=0))[likeliest]
    return np.where(is_stray & is_surrounded & (fit >= constants.JOINING_FIT * usual_fit), likeliest, events)


def find_themes(graph: Graph, communities: Labels, events: Labels) -> Labels:
    """Return the community of each post that is in no event, if those posts make a theme, or else -1.

    They do if they keep together, and outnumber each event in the community. Fewer are only its fringe.
    """
    themes, is_in_event = np.where(events < 0, communities, -1), events >= 0
    sizes, largest_events = count_members(themes), np.zeros(communities.max() + 1, np.intp)
    parts = intersect(events, communities, 1)[is_in_event]
    np.maximum.at(largest_events, communities[is_in_event], np.bincount(parts)[parts])
    is_theme = sizes > largest_events[: len(sizes)]
    is_theme &= graph.measure_separation(themes) >= constants.THEME_SEPARATION
    return np.where(np.append(is_theme, False)[themes], themes, -1)
