"""Pairing topics with the stories that they continue."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.matrices.groups import keep_heaviest, list_rows
from hottopic.matrices.rows import scale_rows

NO_STORY = 0
MIN_COSINE = 0.3
DAILY_FADING = 0.93  # of a cosine, for each day that the story has been silent
# A cosine is multiplied by this power of the smaller topic's posts. A story then continues in its main topic,
# rather than in a small one with closer words.
SIZE_POWER = 0.15

# These bound the pairs that are compared, whatever words the topics share.
LEADING_TERMS = 8
TOPICS_PER_TERM = 50
CANDIDATES = 12


def continue_stories(topics: pa.Table, past: dict[int, pa.Table]) -> NDArray[np.int64]:
    """Match topics with each story's latest topic. `past` holds each day's topics by how many days ago."""
    if not past:
        return np.full(len(topics), NO_STORY, np.int64)
    ages = sorted(past)
    known = pa.concat_tables(past[age] for age in ages)
    silent_days = np.repeat(ages, [len(past[age]) for age in ages]) - ages[0]
    latest = np.sort(np.unique(known["story_id"].to_numpy(), return_index=True)[1])
    return match_stories(topics, known.take(latest), DAILY_FADING ** silent_days[latest])


def match_stories(
    topics: pa.Table, known: pa.Table, fading: NDArray[np.float64] | None = None
) -> NDArray[np.int64]:
    """Return for each topic the story_id of a like topic among `known`, or NO_STORY. None is given twice.

    Both tables have posts, centre_terms and centre_weights. Of equal matches the earlier rows win.
    """
    stories = np.full(len(topics), NO_STORY, np.int64)
    if not len(topics) or not len(known):
        return stories
    rows, columns, cosines = _find_like_pairs(topics, known)
    if fading is not None:
        cosines = cosines * fading[columns]
    smaller = np.minimum(topics["posts"].to_numpy()[rows], known["posts"].to_numpy()[columns])
    order = np.lexsort((columns, rows, -(cosines * smaller**SIZE_POWER).round(5)))
    order = order[cosines[order] >= MIN_COSINE]
    taken = {NO_STORY}
    offered = known["story_id"].to_numpy()[columns]
    for row, story in zip(rows[order].tolist(), offered[order].tolist(), strict=True):
        if story not in taken and stories[row] == NO_STORY:
            stories[row] = story
            taken.add(story)
    return stories


def _find_like_pairs(
    topics: pa.Table, known: pa.Table
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.floating]]:
    names = ["centre_terms", "centre_weights"]
    both = pa.concat_tables([topics.select(names), known.select(names)], promote_options="permissive")
    terms = pc.list_flatten(both["centre_terms"]).combine_chunks().dictionary_encode()
    offsets = np.append(0, pc.list_value_length(both["centre_terms"]).to_numpy().cumsum())
    weights = pc.list_flatten(both["centre_weights"]).to_numpy()
    centres = csr_array(
        (weights, terms.indices.to_numpy(), offsets), (len(both), len(terms.dictionary)), copy=True
    )
    centres = scale_rows(centres)
    ours, theirs = centres[: len(topics)], centres[len(topics) :]

    rough = keep_heaviest(ours, LEADING_TERMS) @ keep_heaviest(theirs.T.tocsr(), TOPICS_PER_TERM)
    rough.data[rough.data < MIN_COSINE / 5] = 0
    rough.eliminate_zeros()
    pairs = keep_heaviest(rough, CANDIDATES)
    rows, columns = list_rows(pairs), pairs.indices.astype(np.intp)
    cosines = ours[rows].multiply(theirs[columns]).sum(axis=1)
    return rows, columns, cosines
