"""The only list of the stages. Both runners and the Prefect tasks all follow it."""

from scipy.sparse import csr_array

from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.pipeline.stage import Stage, Work
from hottopic.preprocess.extract import extract_terms
from hottopic.preprocess.terms import Terms
from hottopic.rank.ranking import Ranking
from hottopic.rank.topics import rank_topics


def preprocess(work: Work, options: Options) -> Terms:
    return extract_terms(work.posts, options)


def vectorize(work: Work, options: Options) -> csr_array:
    return work.method.vectorize(work.window)


def cluster(work: Work, options: Options) -> Clustering:
    return work.method.cluster(work.window, work["features"], options)


def rank(work: Work, options: Options) -> Ranking:
    ranking = rank_topics(work.window, work["features"], work["clusters"], work.method.rank_by)
    return describe_ranking(work.window, work["features"], ranking)


STAGES = (
    Stage(
        "preprocess",
        "terms",
        preprocess,
        options=("stop_words", "muted_words", "muted_authors", "adult_posts"),
        is_shared=True,
    ),
    Stage("vectorize", "features", vectorize, inputs=lambda method: {"history": method.reads_history}),
    Stage(
        "cluster",
        "clusters",
        cluster,
        options=("method", "topics", "seed", "granularity", "parameters"),
        inputs=lambda method: {"history": method.reads_history, "counts": method.reads_engagement},
    ),
    Stage("rank", "ranking", rank, inputs=lambda method: {"history": True, "counts": True}),
)
