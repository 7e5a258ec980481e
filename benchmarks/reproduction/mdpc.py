"""MDPC against DPC, k-means and spectral clustering."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.reproduction import publish_plot, publish_table, start_plot
from hottopic.cluster.mdpc import MDPC
from hottopic.config.options import Options
from hottopic.evaluation import evaluate_method
from hottopic.posts import split_days
from hottopic.preprocess.extract import extract_terms
from hottopic.vectorize.tfidf import weigh_tfidf
from hottopic.window import Window

TOPICS = 35
CUTOFFS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def score(posts: pa.Table, options: Options, seeds: int = 1) -> dict[str, float]:
    runs = []
    for seed in range(seeds):
        evaluation = evaluate_method(posts, "UTC", replace(options, seed=seed))
        largest = evaluation.topics.drop_duplicates("day")
        is_first = (largest["rank"] == 1) & (largest["f"] > 0.5)
        runs.append(evaluation.overall | {"largest event first": is_first.mean()})
    return pd.DataFrame(runs).mean().drop(["precision", "recall"]).to_dict()


def reproduce(posts: pa.Table) -> None:
    swept = {
        cutoff: score(posts, Options("dpc", TOPICS, parameters={"cutoff": cutoff})) for cutoff in CUTOFFS
    }
    best = max(CUTOFFS, key=lambda cutoff: swept[cutoff]["ami"])
    rows = {
        "`mdpc`": score(posts, Options("mdpc", TOPICS)),
        "`dpc`": score(posts, Options("dpc", TOPICS)),
        f"`dpc` at its best cut-off, {best}": swept[best],
        "`kmeans`": score(posts, Options("kmeans", TOPICS), seeds=3),
        "`spectral`": score(posts, Options("spectral", TOPICS)),
        "`mdpc` without a count": score(posts, Options("mdpc")),
        "`peaks`, without a count": score(posts, Options()),
    }
    publish_table("mdpc", rows)

    figure, (sweep, graph) = start_plot(2)
    sweep.plot(CUTOFFS, [swept[cutoff]["ami"] for cutoff in CUTOFFS], "o-", color="C1", label="dpc")
    sweep.axhline(rows["`mdpc`"]["ami"], color="C0", label="mdpc")
    sweep.set(xlabel="DPC's cut-off", ylabel="AMI", title="DPC by cut-off")
    sweep.legend()

    _, first_day = next(split_days(posts, "UTC"))
    vectors = weigh_tfidf(Window(first_day, extract_terms(first_day, Options()), []))
    model = MDPC(TOPICS).fit(vectors[np.diff(vectors.indptr) > 0])
    graph.scatter(model.rho_, model.delta_, s=6, color="0.65", label="posts")
    graph.scatter(
        model.rho_[model.centre_indices_], model.delta_[model.centre_indices_], s=16, label="centres"
    )
    graph.set(xlabel="rho", ylabel="delta", title="MDPC's decision graph, first day")
    graph.legend()
    publish_plot("mdpc", figure)
