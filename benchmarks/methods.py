"""Our MDPC against a direct n x n version, its memory on a large day, and our FCM against scikit-fuzzy's.

    python -m benchmarks.methods FILE

FILE has at least 50,000 posts, which are taken as one day.
"""

import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array
from skfuzzy import cmeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from benchmarks.direct_mdpc import cluster_directly
from benchmarks.process_cost import measure_process
from hottopic.cluster.fcm import FCM
from hottopic.cluster.mdpc import MDPC
from hottopic.cluster.papers.fuzzy_estimator import reduce_vectors
from hottopic.config.options import Options
from hottopic.importing.files import read_posts
from hottopic.importing.options import ReadOptions
from hottopic.preprocess.extract import extract_terms
from hottopic.vectorize.tfidf import weigh_tfidf
from hottopic.window import Window

Result = TypeVar("Result")

SPEED_POSTS = 10_000
MEMORY_POSTS = 50_000
TOPICS = 35
ITERATIONS = 200


def time_best_of_three(work: Callable[[], Result]) -> tuple[float, Result]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def compare_mdpc(vectors: csr_array) -> None:
    ours, model = time_best_of_three(lambda: MDPC(TOPICS).fit(vectors))
    direct, (labels, rho, _) = time_best_of_three(lambda: cluster_directly(vectors, TOPICS))
    agreement = adjusted_rand_score(labels, model.labels_)
    print(
        f"MDPC, {vectors.shape[0]:,} posts: {ours:.2f} s against {direct:.2f} s for the direct version, "
        f"{direct / ours:.1f} times as fast; ARI between the two {agreement:.3f}, "
        f"rho differs by {np.abs(rho - model.rho_).max():.0e} at most"
    )


def compare_fcm(vectors: csr_array, topics: int) -> None:
    points = normalize(reduce_vectors(vectors.astype(float), min(topics, 8)))
    ours, model = time_best_of_three(lambda: FCM(topics, max_iter=ITERATIONS, tol=0).fit(points))
    theirs, result = time_best_of_three(lambda: cmeans(points.T, topics, 2, 0, ITERATIONS, seed=0))
    print(
        f"FCM, {len(points):,} x {points.shape[1]} points, {topics} clusters: {ours:.2f} s for "
        f"{len(model.objectives_)} iterations against {theirs:.2f} s for scikit-fuzzy's {result[5]}, "
        f"{theirs / ours:.1f} times as fast"
    )


def measure_mdpc_memory(path: Path) -> None:
    cost = measure_process([sys.executable, "-m", "hottopic", "detect", str(path), "--method", "mdpc"])
    print(
        f"detect --method mdpc, {MEMORY_POSTS:,} posts: {cost.seconds:.1f} s and {cost.peak_mb:,.0f} MB, "
        f"{cost.peak_mb / (MEMORY_POSTS**2 * 8 / 1e6):.1%} of one n x n matrix"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    posts = read_posts([parser.parse_args().file], ReadOptions()).posts.slice(0, MEMORY_POSTS)
    if len(posts) < MEMORY_POSTS:
        parser.error(f"the file has only {len(posts):,} posts")
    sample = posts.slice(0, SPEED_POSTS)
    vectors = weigh_tfidf(Window(sample, extract_terms(sample, Options()), []))
    vectors = vectors[np.diff(vectors.indptr) > 0]
    compare_mdpc(vectors)
    compare_fcm(vectors, 6)
    with TemporaryDirectory() as folder:
        path = Path(folder, "posts.jsonl")
        one_day = posts.select(["id", "text"]).to_pandas().assign(created_at="2025-01-01T00:00:00Z")
        one_day.to_json(path, orient="records", lines=True)
        measure_mdpc_memory(path)


if __name__ == "__main__":
    main()
