"""The only list of the stages. Both runners and the Prefect tasks all follow it."""

from functools import partial

from scipy.sparse import csr_array

from hottopic.cluster import find_method
from hottopic.cluster.method import Clustering
from hottopic.config.options import Options
from hottopic.describe.topics import describe_ranking
from hottopic.errors import HottopicError
from hottopic.meaning.model.files import find_model
from hottopic.meaning.ready_made import READY_MADE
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
    if options.embeddings is None:
        return work.method.cluster(work.window, work["features"], options)
    from hottopic.meaning.regrouping import cluster_with_meaning  # its imports would slow runs with no model

    _check_method_takes_model(options)
    embed = partial(work.embed, options.embeddings)
    return cluster_with_meaning(work.window, work["features"], options.granularity, embed)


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
        options=("method", "topics", "seed", "granularity", "parameters", "embeddings"),
        inputs=lambda method: {"history": method.reads_history, "counts": method.reads_engagement},
    ),
    Stage("rank", "ranking", rank, inputs=lambda method: {"history": True, "counts": True}),
)


def run_stages(work: Work, options: Options, until: str = STAGES[-1].product) -> None:
    """Make in memory each product that the work lacks, up to the one of that name."""
    for stage in STAGES:
        if until not in work.products and stage.product not in work.products:
            stage.run(work, options)


def check_options(posts: int, options: Options) -> None:
    """Refuse, before any work, what cannot be done on a window of so many posts. This fetches the model."""
    find_method(options.method).check(posts, options)
    _check_method_takes_model(options)
    if options.embeddings and options.embeddings != READY_MADE:
        find_model(options.embeddings)


def _check_method_takes_model(options: Options) -> None:
    if options.embeddings and options.method != Options.method:
        raise HottopicError(
            f"The method {options.method} works on words alone. Only {Options.method} takes --embeddings."
        )
