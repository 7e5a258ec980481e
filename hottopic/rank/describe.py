"""What each topic is about: its centre, keywords, example posts and title."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.day import Day
from hottopic.rank.examples import choose_examples, shortlist_posts
from hottopic.rank.groups import gather_lists, keep_heaviest, list_rows
from hottopic.rank.keywords import choose_keywords, mend_chinese, weigh_words
from hottopic.rank.ranking import DESCRIPTION_SCHEMA
from hottopic.rank.titles import choose_titles

CENTRE_TERMS = 15
CLOSELY_READ = 10


def describe_topics(day: Day, vectors: csr_array, labels: NDArray[np.int32]) -> pa.Table:
    """Return DESCRIPTION_SCHEMA, row i for label i."""
    placed = np.flatnonzero(labels >= 0)
    if not len(placed):
        return DESCRIPTION_SCHEMA.empty_table()
    sizes = np.bincount(labels[placed])
    shares = (1 / sizes[labels[placed]]).astype(np.float32)
    members = csr_array((shares, (labels[placed], placed)), (len(sizes), len(labels)))
    centres = keep_heaviest(members @ vectors, CENTRE_TERMS)

    words = weigh_words(day.terms, members, centres)
    # People read the largest topics, so more posts are weighed for those.
    care = np.minimum(1, CLOSELY_READ / (1 + np.argsort(np.argsort(-sizes, kind="stable"))))
    shortlist = shortlist_posts(day, vectors, labels, centres, care)
    keywords = choose_keywords(day.terms, words)
    keywords = mend_chinese(keywords, day.posts["text"], shortlist, labels, np.flatnonzero(care > 0.2))
    titles, title_posts = choose_titles(day, shortlist, labels, care, words, keywords)
    topic_of_term = list_rows(centres)
    columns = {
        "title": titles,
        "title_post": title_posts,
        "keywords": keywords,
        "examples": choose_examples(day, shortlist, labels),
        "centre_terms": gather_lists(topic_of_term, day.terms.vocabulary.take(centres.indices), len(sizes)),
        "centre_weights": gather_lists(topic_of_term, pa.array(centres.data), len(sizes)),
    }
    return pa.table(columns, DESCRIPTION_SCHEMA)
