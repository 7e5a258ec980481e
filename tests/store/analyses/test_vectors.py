import numpy as np
import pyarrow as pa
from scipy.sparse import random_array

from hottopic.config.options import Options
from hottopic.pipeline.stored import StoredDay
from hottopic.store.analyses.vectors import replace_vectors
from hottopic.store.database import query, transaction
from hottopic.store.posts.per_post_rows import drop_features
from tests.made_up import MONDAY, post, save

VOCABULARY = ["fog", "#rain", "@ana", "暴雨", 'a"b', "NULL", "{x,y}"]


def test_the_view_gives_each_post_its_own_vector_also_after_others_are_dropped(collection):
    save(collection, *(post(str(n)) for n in range(50)))
    vectors = random_array((50, len(VOCABULARY)), density=0.25, format="csr", dtype=np.float32, rng=1)
    with transaction() as connection:
        stored = StoredDay(connection, collection, MONDAY, Options(), False)
        keys = np.random.default_rng(1).permutation(stored.keys).tolist()
        replace_vectors(
            connection, stored.analysis.analysis_id, pa.array(keys), vectors, pa.array(VOCABULARY)
        )
        expected = {
            key: ([VOCABULARY[place] for place in vectors[[row]].indices], vectors[[row]].data.tolist())
            for row, key in enumerate(keys)
        }
        assert ([], []) in expected.values()
        for dropped in ([], sorted(keys)[:18], keys[::3]):
            drop_features(connection, collection, MONDAY, dropped)
            expected = {key: vector for key, vector in expected.items() if key not in dropped}
            rows = query(connection, "select post_key, terms, weights from post_terms")
            assert {key: (terms, np.float32(weights).tolist()) for key, terms, weights in rows} == expected
