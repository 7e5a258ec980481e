"""What each topic is about: its centre, keywords, example posts and title."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hottopic.describe.examples import choose_examples, shortlist_posts
from hottopic.describe.keywords import choose_keywords, mend_chinese, weigh_words
from hottopic.describe.titles import choose_titles
from hottopic.matrices.groups import gather_lists, keep_heaviest, list_rows
from hottopic.rank.ranking import Ranking
from hottopic.window import Window

CENTRE_TERMS = 15
CLOSELY_READ = 10
DESCRIPTION_SCHEMA = pa.schema(
    [
        ("name", pa.string()),  # a few neutral words
        ("title", pa.string()),
        ("title_post", pa.int64()),  # the post that the title quotes, if it quotes one
        ("keywords", pa.list_(pa.string())),
        ("examples", pa.list_(pa.int64())),
        ("centre_terms", pa.list_(pa.string())),  # the heaviest of the mean vector, to link stories by
        ("centre_weights", pa.list_(pa.float32())),
    ]
)
SIDE_DESCRIPTION_SCHEMA = pa.schema([DESCRIPTION_SCHEMA.field(name) for name in ("name", "keywords")])


def describe_ranking(window: Window, vectors: csr_array, ranking: Ranking) -> Ranking:
    """Add DESCRIPTION_SCHEMA to the ranking's topics, and SIDE_DESCRIPTION_SCHEMA to its sides."""
    topics = describe_topics(window, vectors, ranking.spread("rank", len(window.posts)) - 1)
    sides = pa.table(
        {field.name: pa.nulls(len(ranking.sides), field.type) for field in SIDE_DESCRIPTION_SCHEMA}
    )
    return replace(
        ranking, topics=_put_beside(ranking.topics, topics), sides=_put_beside(ranking.sides, sides)
    )


def _put_beside(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table(left.columns + right.columns, left.column_names + right.column_names)


def describe_topics(window: Window, vectors: csr_array, labels: NDArray[np.int32]) -> pa.Table:
    """Return DESCRIPTION_SCHEMA, row i for label i."""
    placed = np.flatnonzero(labels >= 0)
    if not len(placed):
        return DESCRIPTION_SCHEMA.empty_table()
    sizes = np.bincount(labels[placed])
    shares = (1 / sizes[labels[placed]]).astype(np.float32)
    members = csr_array((shares, (labels[placed], placed)), (len(sizes), len(labels)))
    centres = keep_heaviest(members @ vectors, CENTRE_TERMS)

    words = weigh_words(window.terms, members, centres)
    # People read the largest topics, so more posts are weighed for those.
    care = np.minimum(1, CLOSELY_READ / (1 + np.argsort(np.argsort(-sizes, kind="stable"))))
    shortlist = shortlist_posts(window, vectors, labels, centres, care)
    keywords = choose_keywords(window.terms, words)
    keywords = mend_chinese(keywords, window.posts["text"], shortlist, labels, np.flatnonzero(care > 0.2))
    titles, title_posts = choose_titles(window, shortlist, labels, care, words, keywords)
    topic_of_term = list_rows(centres)
    columns = {
        "name": pc.binary_join(pc.list_slice(keywords, 0, 3), ", "),
        "title": titles,
        "title_post": title_posts,
        "keywords": keywords,
        "examples": choose_examples(window, shortlist, labels),
        "centre_terms": gather_lists(
            topic_of_term, window.terms.vocabulary.take(centres.indices), len(sizes)
        ),
        "centre_weights": gather_lists(topic_of_term, pa.array(centres.data), len(sizes)),
    }
    return pa.table(columns, DESCRIPTION_SCHEMA)
