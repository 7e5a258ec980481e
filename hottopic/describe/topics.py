"""What each topic and each side is about: the steps of describing, in order."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from hottopic.describe import constants
from hottopic.describe.examples import choose_examples, order_by_centrality
from hottopic.describe.groups import Groups, list_groups
from hottopic.describe.keywords import choose_keywords
from hottopic.describe.names import choose_names
from hottopic.describe.restrictions import find_quotable
from hottopic.describe.sampling import choose_reading, draw_sample
from hottopic.describe.titles import choose_contenders, choose_titles
from hottopic.describe.tokens import cut_short, read_tokens
from hottopic.describe.words import weigh_words
from hottopic.matrices.groups import gather_lists, keep_heaviest, list_rows
from hottopic.matrices.threads import run_together
from hottopic.rank.influence import measure_influence
from hottopic.rank.ranking import ASSIGNMENT_SCHEMA, SIDE_SCHEMA, TOPIC_SCHEMA, Ranking
from hottopic.window import Window

Columns = dict[str, pa.Array | list]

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
NO_TOPICS = Ranking(
    pa.unify_schemas([TOPIC_SCHEMA, DESCRIPTION_SCHEMA]).empty_table(),
    pa.unify_schemas([SIDE_SCHEMA, SIDE_DESCRIPTION_SCHEMA]).empty_table(),
    ASSIGNMENT_SCHEMA.empty_table(),
)


def describe_ranking(window: Window, vectors: csr_array, ranking: Ranking) -> Ranking:
    """Add DESCRIPTION_SCHEMA to the ranking's topics, and SIDE_DESCRIPTION_SCHEMA to its sides.

    Parameters
    ----------
    window : the posts that were ranked.
    vectors : a row per post, as it was clustered. Each topic's centre is taken from these.
    ranking : what `rank_topics` returned.
    """
    if not len(ranking.topics):
        return NO_TOPICS
    groups = list_groups(ranking, len(window.posts))
    (topics, sides), centres = run_together(
        lambda: _describe_groups(window, groups),
        lambda: _find_centres(window, vectors, groups),
        values=len(groups.members),
    )
    return replace(
        ranking,
        topics=_put_beside(ranking.topics, pa.table(topics | centres, DESCRIPTION_SCHEMA)),
        sides=_put_beside(ranking.sides, pa.table(sides, SIDE_DESCRIPTION_SCHEMA)),
    )


def _describe_groups(window: Window, groups: Groups) -> tuple[Columns, Columns]:
    """Return the columns for the topics, and those for the sides."""
    influence = measure_influence(window.posts)
    sample = draw_sample(window, groups, np.sqrt(influence))
    words = weigh_words(window, sample, groups)
    # From here on only posts that may be quoted are looked at.
    central = order_by_centrality(window, sample, words, influence)
    central = central[find_quotable(window.posts, sample.posts[central])]
    read = choose_reading(sample, central, groups)
    tokens, keywords, examples = run_together(
        lambda: read_tokens(cut_short(read.find_texts(window)), read.groups, words),
        lambda: choose_keywords(words, central, len(groups.sizes)),
        lambda: choose_examples(window, sample, central, words, groups),
        values=len(sample.posts),
    )
    names, contenders = run_together(
        lambda: choose_names(tokens, read, words, keywords, groups),
        lambda: choose_contenders(window, tokens, read, words, groups),
        values=len(sample.posts),
    )
    last = groups.topic_count
    appeal = influence[contenders.posts] ** (constants.INFLUENCE_POWER / 2)
    appeal *= contenders.post_shares**constants.COPIED_POWER
    texts = contenders.find_texts(window).to_pylist()
    titles, title_posts = choose_titles(texts, contenders, appeal, sample, words, names[:last])
    topics = {
        "name": names[:last],
        "title": titles,
        "title_post": title_posts,
        "keywords": keywords[:last],
        "examples": examples,
    }
    return topics, {"name": names[last:], "keywords": keywords[last:]}


def _find_centres(window: Window, vectors: csr_array, groups: Groups) -> Columns:
    """Return the heaviest terms of each topic's mean vector."""
    in_topic = groups.of_member < groups.topic_count
    topics, posts = groups.of_member[in_topic], groups.members[in_topic]
    shares = (1 / groups.sizes[topics]).astype(np.float32)
    members = csr_array((shares, (topics, posts)), (groups.topic_count, len(window.posts)))
    centres = keep_heaviest(members @ vectors, constants.CENTRE_TERMS)
    columns = {"centre_terms": window.terms.vocabulary.take(centres.indices), "centre_weights": centres.data}
    return {
        name: gather_lists(list_rows(centres), pa.array(values), groups.topic_count)
        for name, values in columns.items()
    }


def _put_beside(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table(left.columns + right.columns, left.column_names + right.column_names)
