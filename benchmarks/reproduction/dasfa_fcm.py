"""DASFA-FCM against FCM, the fixed-step firefly algorithm and PSO-FCM."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import clone
from sklearn.preprocessing import normalize

from benchmarks.reproduction import publish_plot, publish_table, start_plot
from hottopic.cluster.dasfa_fcm import DasfaFCM
from hottopic.cluster.fcm import FCM
from hottopic.cluster.firefly import Firefly
from hottopic.cluster.papers.estimator import Vectors
from hottopic.cluster.papers.fuzzy_estimator import FuzzyEstimator, reduce_vectors
from hottopic.cluster.pso_fcm import PsoFCM
from hottopic.config.options import Options
from hottopic.errors import HottopicError
from hottopic.evaluation import Numbers, evaluate_method, number_labels, score_labels
from hottopic.matrices.arrays import Floats
from hottopic.preprocess.extract import extract_terms
from hottopic.rank.influence import measure_influence
from hottopic.vectorize.tfidf import select_words, weigh_tfidf
from hottopic.window import Window

SEEDS = 10
FEW_SEEDS = 3
MIN_WORDS = 10
ITERATIONS = 200
ESTIMATORS = {"dasfa-fcm": DasfaFCM, "fcm": FCM, "firefly": Firefly, "pso-fcm": PsoFCM}


@dataclass(frozen=True)
class Run:
    topics: pd.DataFrame  # precision, recall and F of each label
    objectives: list[float]  # empty if the run collapsed, and so found no topic


@dataclass(frozen=True)
class Sample:
    """What every method is given."""

    vectors: Vectors
    influence: Floats
    labels: Numbers

    @classmethod
    def of_posts(cls, posts: pa.Table) -> "Sample":
        vectors = weigh_tfidf(Window(posts, extract_terms(posts, Options()), [])).astype(np.float64)
        return cls(vectors, measure_influence(posts), number_labels(posts["label"])[0])

    def reduce(self, dimensions: int) -> "Sample":
        return replace(self, vectors=normalize(reduce_vectors(self.vectors, dimensions)))

    def run(self, estimator: FuzzyEstimator, seeds: int = SEEDS) -> list[Run]:
        return [self.run_once(clone(estimator).set_params(random_state=seed)) for seed in range(seeds)]

    def run_once(self, model: FuzzyEstimator) -> Run:
        extras: dict[str, Any] = {"influence": self.influence} if isinstance(model, Firefly) else {}
        try:
            model.fit(self.vectors, **extras)
        except HottopicError:
            return Run(score_labels(self.labels, np.zeros_like(self.labels)), [])
        return Run(score_labels(self.labels, model.labels_ + 1), model.objectives_)


def drop_short(posts: pa.Table, words: int) -> pa.Table:
    return posts.filter(select_words(extract_terms(posts, Options())).sum(axis=1) >= words)


def average(runs: list[Run], measure: str = "f") -> float:
    return float(np.mean([run.topics[measure].mean() for run in runs]))


def describe_f(runs: list[Run]) -> str:
    scores = [run.topics["f"].mean() for run in runs]
    collapsed = sum(not run.objectives for run in runs)
    return f"{np.mean(scores):.3f} ± {np.std(scores):.3f}" + (
        f" ({collapsed} collapsed)" if collapsed else ""
    )


def score_peaks(posts: pa.Table) -> dict[str, float]:
    return evaluate_method(posts, "UTC", Options()).overall


def reproduce(six_topics: pa.Table, many_topics: pa.Table) -> None:
    long_posts = drop_short(six_topics, MIN_WORDS)
    sample = Sample.of_posts(long_posts)
    spaces = {dimensions: sample.reduce(dimensions) for dimensions in (6, 12)}
    runs = {
        dimensions: {name: space.run(estimator(6)) for name, estimator in ESTIMATORS.items()}
        for dimensions, space in spaces.items()
    }
    every_post = Sample.of_posts(drop_short(six_topics, 1)).reduce(6)
    rows: dict[str, dict[str, float | str]] = {
        f"`{name}`": {
            "precision": average(runs[6][name], "precision"),
            "recall": average(runs[6][name], "recall"),
            "f": describe_f(runs[6][name]),
            "f, short posts kept": describe_f(every_post.run(estimator(6))),
            "f, 12 dimensions": describe_f(runs[12][name]),
        }
        for name, estimator in ESTIMATORS.items()
    }
    peaks = score_peaks(long_posts)
    rows["`peaks`, without a count"] = {
        **{name: peaks[name] for name in ("precision", "recall", "f")},
        "f, short posts kept": score_peaks(six_topics)["f"],
    }
    publish_table("six topics", rows)
    compare_on_many_topics(drop_short(many_topics, MIN_WORDS))
    plot_sweeps(sample, spaces)
    plot_convergence(runs)


def compare_on_many_topics(posts: pa.Table) -> None:
    """Where the start matters, so that taking a part of the method away shows what that part gives."""
    sample = Sample.of_posts(posts)
    count = int(sample.labels.max()) + 1
    rows: dict[str, dict[str, float | str]] = defaultdict(dict)
    for m, dimensions in ((2, count // 2), (1.2, count)):
        space = sample.reduce(dimensions)
        equal = replace(space, influence=np.ones_like(space.influence))
        trials = {f"`{name}`": (space, estimator(count, m=m)) for name, estimator in ESTIMATORS.items()} | {
            "`dasfa-fcm` with a fixed step": (space, DasfaFCM(count, m=m, step_decay=0)),
            "`dasfa-fcm` without influence": (equal, DasfaFCM(count, m=m)),
        }
        for name, (given, estimator) in trials.items():
            rows[name][f"f at m = {m}, {dimensions} dimensions"] = describe_f(given.run(estimator, FEW_SEEDS))
    rows["`peaks`, without a count"] = dict.fromkeys(rows["`fcm`"], score_peaks(posts)["f"])
    publish_table("many topics", rows)


def plot_sweeps(sample: Sample, spaces: dict[int, Sample]) -> None:
    figure, (steps, epsilons, counts) = start_plot(3)
    for panel, name, values in (
        (steps, "first_step", [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 1]),
        (epsilons, "epsilon", [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.8]),
    ):
        for (dimensions, space), style in zip(spaces.items(), ("o-", "o:"), strict=True):
            scores = [
                average(space.run(DasfaFCM(6).set_params(**{name: value}), FEW_SEEDS)) for value in values
            ]
            panel.plot(values, scores, style, color="C0", label=f"dasfa-fcm, {dimensions} dimensions")
        panel.axvline(getattr(DasfaFCM(), name), color="0.6", linewidth=1, label="the paper's value")
        panel.set(xlabel=name)
    tried = range(2, 11)
    for name, style in (("dasfa-fcm", "o-"), ("fcm", "x--")):
        scores = [average(sample.run(ESTIMATORS[name](count), FEW_SEEDS)) for count in tried]
        counts.plot(tried, scores, style, label=name)
    counts.set(xlabel="topics asked for")
    for panel in (steps, epsilons, counts):
        panel.set(ylabel="F", ylim=(0.4, 1.02))
        panel.legend(loc="lower right")
    publish_plot("dasfa-fcm-sweeps", figure)


def count_iterations(run: Run) -> int:
    """Return when the search, before any FCM that follows it, comes to stay within 1% of its end."""
    searched = np.array(run.objectives[:ITERATIONS])
    return int(np.flatnonzero(np.abs(searched / searched[-1] - 1) > 0.01).max(initial=-1)) + 1


def plot_convergence(runs: dict[int, dict[str, list[Run]]]) -> None:
    figure, panels = start_plot(len(runs))
    for panel, (dimensions, by_method) in zip(panels, runs.items(), strict=True):
        for name, seeded in by_method.items():
            curves = pd.DataFrame(run.objectives for run in seeded).ffill(axis=1)
            panel.plot(curves.mean(), label=name)
        panel.axvline(ITERATIONS, color="0.6", linewidth=1, label="FCM takes over")
        panel.set(xlabel="iteration", ylabel="objective (eq. 4)", title=f"{dimensions} dimensions")
    panels[0].legend()
    publish_plot("dasfa-fcm-convergence", figure)
    publish_table(
        "convergence",
        {
            f"`{name}`": {
                "iterations to converge": f"{np.median([count_iterations(run) for run in seeded]):.0f}",
                "objective then": f"{np.median([run.objectives[:ITERATIONS][-1] for run in seeded]):.1f}",
                "final objective": f"{np.median([run.objectives[-1] for run in seeded]):.1f}",
            }
            for name, seeded in runs[6].items()
        },
    )
