import numpy as np
import pyarrow as pa

from hottopic.authors import Authors


def count(names, labels):
    authors = Authors(pa.chunked_array([names], pa.string()))
    return (
        authors.total,
        authors.count_by_group(np.array(labels)).to_pylist(),
        len(set(authors.voice_of_post)),
    )


def test_an_author_counts_once_in_each_group():
    assert count(["ada", "ada", "bo", "ada", "cy"], [0, 0, 0, 1, -1]) == (3, [2, 1], 3)


def test_posts_without_authors_are_voices_but_no_count_of_authors_is_claimed():
    assert count([None, None, "ada", "ada"], [0, 0, 0, 1]) == (None, [None, None], 3)


def test_one_accounts_posts_are_each_a_voice():
    assert count(["ada"] * 3, [0, 0, 0]) == (1, [1], 3)
