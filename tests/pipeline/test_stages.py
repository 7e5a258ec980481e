"""What a stage declares is all that it reads. Otherwise a change would wrongly show as Cached."""

from dataclasses import fields, replace

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import issparse

from hottopic.cluster import METHODS, find_method
from hottopic.config.options import Options
from hottopic.pipeline.memory import analyse_window
from hottopic.pipeline.stage import Work
from hottopic.pipeline.stages import STAGES
from hottopic.posts import sort_posts
from tests.made_up import table, week_posts


def test_every_option_is_declared_by_a_stage():
    assert {name for stage in STAGES for name in stage.options} == {option.name for option in fields(Options)}


def test_a_stage_cannot_read_an_option_that_it_does_not_declare():
    work = Work(table(), list, find_method("peaks"), {})
    with pytest.raises(AttributeError, match="muted_words"):
        replace(STAGES[0], options=tuple(set(STAGES[0].options) - {"muted_words"})).run(work, Options())


def flatten(product):
    if issparse(product):
        return product.toarray().tolist()
    if isinstance(product, np.ndarray | pa.Array):
        return product.tolist()
    return product and [flatten(getattr(product, field.name)) for field in fields(product)]


@pytest.mark.parametrize("method", METHODS)
def test_a_stage_ignores_the_inputs_that_it_does_not_declare(method):
    options = Options(method) if method == "peaks" else Options(method, topics=3)
    if method.endswith(("fcm", "firefly")):
        options = replace(options, parameters={"max_iter": 5})
    posts = sort_posts(table(*week_posts(1)[::4]))
    liked = posts.set_column(posts.column_names.index("likes"), "likes", [np.arange(len(posts)) ** 2])
    usual = analyse_window(posts, [], options)
    changed = {
        "counts": analyse_window(liked, [], options),
        "history": analyse_window(posts, [usual.window.term_counts], options),
    }
    for name, work in changed.items():
        for stage in STAGES:
            if stage.inputs(usual.method).get(name):
                break
            assert flatten(work[stage.product]) == flatten(usual[stage.product]), (stage.name, name)
